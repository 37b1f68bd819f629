# A made-up server, and questions to it. Model-written and model-labelled.
pins:
  - {author: Ilse, text: "This is the home of Saltmarch, the free seafaring overhaul mod for Hearthvale. The only official download is on ModHarbor. Copies anywhere else are not ours and some have carried malware."}
  - {author: Renzo, text: "DO NOT take the Hearthvale 1.9 update yet, it breaks our loader. Stay on 1.8.4 using the betas tab in your launcher until we give the all clear."}
  - {author: Kavya, text: "Asking for help? Open one thread in #support and attach your tidelog.txt. A photo of your monitor is not a log."}
  - {author: Ilse, text: "We don't accept money for the mod. If you really want to say thanks, give it to your local lifeboat charity."}
  - {author: Bram, text: "Community multiplayer world: connect to harbor.saltmarch.example on port 28410. It restarts daily at 05:00 UTC. No sinking ships that are at anchor."}
  - {author: Noor, text: "To try builds before release, react with the anchor emoji in #roles and you'll get Deckhand. Expect things to be on fire."}
  - {author: Renzo, text: "Known issue in 3.2: rain makes the sea flicker pink on some AMD cards. Turn off screen space reflections for now, a fix is coming."}
  - {author: Kavya, text: "Staff will never DM you first. If someone offers you a private build or asks for your login, block them and tell Modmail."}
events:
  - {name: "Bug Bash for 3.3", description: "We go through the backlog together and try to reproduce everything. No coding needed. Confirm five reports and you get your name on a tavern sign in the game.", location: "Engine Room voice channel", in_days: 2}
  - {name: "Ship Modelling Workshop", description: "Noor takes a rowing boat from a cube to a working vessel in two hours. Have Blender 4.2 installed beforehand and bring a mouse with a wheel. It will be recorded.", location: "Drydock stage", in_days: 7}
  - {name: "The Long Regatta", description: "Three laps around the archipelago on the community world. Unmodified sloops only, cannons unloaded. Check in fifteen minutes before the gun.", location: "Gannet Point pier", in_days: 12}
  - {name: "Roadmap Q&A", description: "The maintainers talk about 4.0, including diving and the trade rewrite. Can't attend? Leave your questions in the crows-nest forum by the night before.", location: "Ilse's livestream", in_days: 18}
lore:
  - {title: "The flying cows", text: "In version 0.6 a misplaced minus sign in the buoyancy code sent any livestock that touched water into orbit. It is why our server icon is a cow among the stars."}
  - {title: "How it all started", text: "Ilse only wanted to cross one river without walking to the bridge. She made a raft over a weekend in 2020 while stuck at home with a broken ankle. Things got out of hand."}
  - {title: "Gerald", text: "A test crab left in the harbour by mistake. Deleting him crashes the game on launch and nobody has worked out why. He is listed in the credits as a senior engineer."}
  - {title: "Next low tide", text: "The stock reply to anyone who asks for a release date. Bram first said it about version 2.0, which then took fourteen months."}
  - {title: "Black Thursday", text: "The day Renzo force-pushed an empty folder over the whole repository. The project was restored from a copy on Kavya's old school laptop. Branch protection was turned on that evening."}
  - {title: "The Rope War", text: "A 900-message argument over whether ropes should have real physics. It was settled by a coin toss, which the physics side lost. The thread is locked, and visited like a battlefield."}
  - {title: "The bathtub voyage", text: "Odile was the first to sail round the entire map, and did it in a bathtub placed with the furniture tool. It took 31 hours. Her statue stands in the capital."}
  - {title: "The voice in the fog", text: "Players swore for a year that the northern sea was haunted by a low moan. It turned out to be Bram's fridge, caught in the background of a wind recording. We kept it."}
docs: |
  # Saltmarch Manual

  ## Requirements
  You need a legitimate PC copy of Hearthvale and the Keel mod loader. None of the paid expansions are required. Console editions cannot load mods and will never be supported.

  ## Installing
  Install Keel and run the game once. Unzip Saltmarch into the mods folder without renaming anything. Start the game again. If it worked, the title screen shows a lighthouse.

  ## Updating
  Delete the old Saltmarch folder before adding the new one, since leftover files cause crashes. Your settings are stored elsewhere and will be kept. Worlds carry over between minor versions.

  ## Existing saves
  The mod can be added to a world in progress. Oceans will appear only in unexplored regions. A backup is made automatically the first time you load.

  ## Removing the mod
  Bring every character ashore first. Then run the landfall command from the console and save, which strips out all ships and sea items. A world that skips this step will not open without the mod.

  ## Configuration
  Settings live in saltmarch.toml in your profile folder. Edit it while the game is closed. Delete the file to get the defaults back.

  ```toml
  [sea]
  wave_detail = 3
  storm_frequency = 0.2
  sea_monsters = true

  [comfort]
  camera_sway = true
  ```

  ## Performance
  Wave simulation is the most expensive part of the mod. On slower machines, lower wave detail to 1, which often doubles the frame rate. Large fleets in one harbour also slow things down. Shader packs make both problems worse.

  ## Ships
  Ships are built at a slipway. Larger hulls are slower to turn and need more hands.

  | Ship | Crew | Cargo | Unlocked by |
  | --- | --- | --- | --- |
  | Raft | 1 | 4 crates | Available from the start |
  | Sloop | 2 | 16 crates | Carpentry level 3 |
  | Cog | 4 | 70 crates | Joining the traders' guild |
  | Galleon | 9 | 180 crates | Finishing the Drowned Crown quest |

  ## Sailing and repairs
  The pennant on the mast shows the wind. You cannot sail straight into it, so zigzag instead. Leaks are patched with pitch and planks while at anchor. A sunken ship leaves its cargo afloat for two game days.

  ## Compatibility
  Most cosmetic and crafting mods work fine. Anything that changes terrain should be loaded before Saltmarch. Endless Rivers replaces the same water system and cannot be used with it at all.

  ## Hosting a server
  Every player must have the same mod version as the host. Allow 6 GB of memory for up to eight players. The host's configuration overrides everyone else's, except for comfort settings.

  ## Contributing code
  Fork the repository and open pull requests against the drift branch. Keep each one to a single change. Two maintainers must approve before it is merged. Discuss large features in an issue first.

  ## Translations
  The mod is available in eleven languages. Text is kept in one file per language, and you need no programming to edit it. A new language ships once it is 80 percent complete.

  ## Licence and modpacks
  The code is under the MIT licence and the art under CC BY-NC. You may include Saltmarch in any free modpack without asking, provided you credit the team and link back. Videos and streams are fine, including monetised ones.
talk:
  - {author: Juno, text: "just lost a full load of wool to a rock i have hit four times before"}
  - {author: Bram, text: "the rock is working as intended"}
  - {author: Teo, text: "F"}
  - {author: Juno, text: "naming my next boat Insurance Fraud"}
  - {author: Odile, text: "taken, sorry"}
  - {author: Wes, text: "is there a way to hide the hud for screenshots"}
  - {author: Noor, text: "ctrl+F7, press again to bring it back"}
  - {author: Wes, text: "oh that's gorgeous. thanks"}
  - {author: Renzo, text: "three hours debugging and it was a typo"}
  - {author: Kavya, text: "it's always a typo"}
  - {author: Renzo, text: "i spelled anchor two different ways and both were wrong"}
  - {author: Teo, text: "impressive honestly"}
  - {author: Ilse, text: "morning. who filed 12 issues while i was asleep"}
  - {author: Odile, text: "i had a productive evening"}
  - {author: Mika, text: "hi! new here, this mod ate my whole weekend"}
  - {author: Noor, text: "welcome aboard, no refunds"}
  - {author: Mika, text: "my crew keep getting scurvy though, what do I feed them"}
  - {author: Odile, text: "pickled cabbage. it never spoils, limes go off in like a day"}
  - {author: Mika, text: "they're going to hate me"}
  - {author: Juno, text: "they already do, it's coded in"}
  - {author: Bram, text: "making dumplings, back in an hour"}
  - {author: Teo, text: "pics or it didn't happen"}
  - {author: Bram, text: "they have merged into one dumpling"}
  - {author: Kavya, text: "squash and merge"}
  - {author: Wes, text: "booo"}
  - {author: Teo, text: "fyi got it running on steam deck, you have to force Proton Experimental or the water is invisible"}
  - {author: Juno, text: "sailing in bed, the dream"}
  - {author: Ilse, text: "nice, ty for testing"}
  - {author: Mika, text: "ok the first storm was terrifying"}
  - {author: Noor, text: "thank you that means a lot"}
  - {author: Wes, text: "exam tomorrow and here i am sorting barrels"}
  - {author: Kavya, text: "go study wes"}
  - {author: Wes, text: "one more barrel"}
  - {author: Juno, text: "who sings the shanty on the main menu? it's been in my head all week"}
  - {author: Ilse, text: "my cousin Liesbeth! recorded in a stairwell"}
  - {author: Juno, text: "tell her she's ruined my life"}
  - {author: Renzo, text: "ci is red again"}
  - {author: Renzo, text: "nvm it's green. i changed nothing"}
  - {author: Bram, text: "don't look directly at it"}
  - {author: Odile, text: "best money run i've found is buying cinnamon in Port Ansel and selling it up north, about triple what you paid"}
  - {author: Teo, text: "shhh they'll nerf it"}
  - {author: Kavya, text: "writing that down for no reason"}
  - {author: Teo, text: "SEE"}
  - {author: Mika, text: "my cat walked on the keyboard and fired a broadside at the customs house"}
  - {author: Bram, text: "good cat"}
  - {author: Noor, text: "cat tax please"}
  - {author: Mika, text: "she's in #pets looking unrepentant"}
  - {author: Wes, text: "passed btw!!"}
  - {author: Ilse, text: "congrats!"}
  - {author: Juno, text: "the barrels paid off"}
  - {author: Kavya, text: "I'm away all of next month, so Anders is looking after the wiki and can make accounts for people"}
  - {author: Anders, text: "i will be a fair and lazy ruler"}
  - {author: Noor, text: "enjoy the trip!"}
  - {author: Teo, text: "can you rename a ship after it's built? i made a typo"}
  - {author: Anders, text: "yeah talk to the harbourmaster, costs 50 silver"}
  - {author: Teo, text: "guess i'm captain of the Sea Beats for a while"}
  - {author: Odile, text: "keep it"}
  - {author: Bram, text: "it's snowing here and the buses have given up"}
  - {author: Renzo, text: "34 degrees here, swap?"}
  - {author: Bram, text: "absolutely not"}
  - {author: Noor, text: "for anyone painting custom sails, the image has to be a 512x512 png or it just shows up black"}
  - {author: Wes, text: "that explains my accidental pirate phase"}
  - {author: Juno, text: "it wasn't a phase"}
  - {author: Mika, text: "how is it 2am"}
  - {author: Anders, text: "boats"}
  - {author: Ilse, text: "we passed 200k downloads last night. what on earth"}
  - {author: Teo, text: "LETS GOOO"}
  - {author: Renzo, text: "half of those are me reinstalling"}
  - {author: Odile, text: "proud of you nerds"}
  - {author: Wes, text: "has anyone actually seen the white whale or is it a myth"}
  - {author: Odile, text: "it's real, only at full moon, off the Widow's Teeth"}
  - {author: Wes, text: "cancelling my plans"}
  - {author: Juno, text: "there's a book about why that's a bad idea"}
  - {author: Anders, text: "new keyboard arrived and it is SO loud"}
  - {author: Noor, text: "we know, we were in voice"}
  - {author: Anders, text: "oh no"}
  - {author: Bram, text: "decided we're not wiping the community world until 4.0 is out, so build away"}
  - {author: Mika, text: "my ugly warehouse lives"}
  - {author: Teo, text: "it's a landmark, i steer by it"}
  - {author: Renzo, text: "deleted 2000 lines today, best day of my life"}
  - {author: Ilse, text: "on purpose?"}
  - {author: Renzo, text: "wow"}
  - {author: Juno, text: "psa if your boat gets stuck on a beach, hold G at the bow to shove it off. 200 hours in and i just learned this"}
  - {author: Wes, text: "i have been DIGGING CANALS"}
  - {author: Odile, text: "lol"}
  - {author: Mika, text: "anyone on tonight?"}
  - {author: Anders, text: "after dinner yeah"}
  - {author: Juno, text: "hit the rock again"}
  - {author: Bram, text: "the rock says hi"}
  - {author: Ilse, text: "bed. please don't break anything"}
questions:
  # pins
  - {ask: "which version of the base game should i be on", answer: "1.8.4"}
  - {ask: "what's the ip for the mp server?", answer: "harbor.saltmarch.example"}
  - {ask: "how do I become a beta tester?", answer: "anchor emoji"}
  - {ask: "my water keeps flashing pink, any fix", answer: "screen space reflections"}
  # events
  - {ask: "do we get anything for helping at the bug bash?", answer: "tavern sign"}
  - {ask: "what software do i need for noor's workshop", answer: "Blender 4.2"}
  - {ask: "which boats are allowed in the race?", answer: "Unmodified sloops"}
  - {ask: "where do I watch the roadmap q&a", answer: "Ilse's livestream"}
  # lore
  - {ask: "why is the server pic a space cow?", answer: "misplaced minus sign"}
  - {ask: "who tf is gerald", answer: "test crab"}
  - {ask: "what happened on black thursday?", answer: "force-pushed an empty folder"}
  - {ask: "what's that creepy noise when you sail up north", answer: "Bram's fridge"}
  # docs
  - {ask: "how do i uninstall without wrecking my save?", answer: "landfall command"}
  - {ask: "game's super laggy on my laptop, what can I do", answer: "lower wave detail"}
  - {ask: "How do I unlock the galleon?", answer: "Drowned Crown"}
  - {ask: "what branch should my PR go to", answer: "drift branch"}
  # talk
  - {ask: "how do you turn off the UI to take pics?", answer: "ctrl+F7"}
  - {ask: "what stops scurvy", answer: "pickled cabbage"}
  - {ask: "did anyone get this working on the steam deck?", answer: "Proton Experimental"}
  - {ask: "can i change my boat's name", answer: "talk to the harbourmaster"}
others:
  - "what's a good language to learn if I want to make mods?"
  - "difference between git merge and rebase"
  - "what is a normal map?"
  - "is 16gb of ram enough for gaming these days"
  - "what's the most modded game of all time?"
  - "how do i update my graphics drivers"
  - "how tall is Mount Kilimanjaro?"
  - "what can I cook with rice and two eggs"
  - "any advice for falling asleep faster?"
  - "who wrote Pride and Prejudice"
  - "how often should you water a cactus?"
  - "what's 18% of 250"
  - "yo what's up"
  - "you're pretty smart for a bot"
  - "ugh, long day"
  - "do you have a favourite colour?"
  - "is there any saltmarch merch?"
  - "how do i apply to be a moderator here"
  - "what country does Renzo live in?"
  - "who drew the server's custom emotes"
