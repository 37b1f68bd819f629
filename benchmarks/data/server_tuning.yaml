# A made-up server, and questions to it. Model-written and model-labelled.
pins:
  - {author: Maren, text: "Welcome to Tin Badger Tabletop! We play every Tuesday from 6:30pm, upstairs at the Old Corn Exchange. Come alone, come late, we'll find you a seat."}
  - {author: Tobias, text: "Wifi in the hall: network CornEx-Guest, password barley1887. It doesn't reach the back room, sorry."}
  - {author: Maren, text: "The front entrance is locked at 7:15. After that, go round the side and ring the bell by the green door, and someone will come down."}
  - {author: Priya, text: "Please NO peanuts or anything containing them on club nights. One of our regulars has a severe allergy. Yes, that includes satay."}
  - {author: Colm, text: "Do not leave your car at the supermarket, they ticket after 90 minutes. The Tanner Street lot is free from 6pm and is a three minute walk."}
  - {author: Yusuf, text: "Legacy campaign talk goes in #campaigns behind spoiler tags. Group B is four months behind and would like to be betrayed in their own time."}
  - {author: Priya, text: "Coats, bottles and stray meeples left behind end up in the wicker hamper under the stairs. Anything unclaimed after two months goes to charity."}
  - {author: Tobias, text: "Want a ping when a table is short of players? Grab the Fill-a-Seat role in #roles. Please don't use it after 10pm."}
events:
  - {name: "Bring and Buy Sale", description: "Clear your shelf of shame. Sellers set up at 10, buyers come in at 11. Put a price sticker and your name on every box. The club keeps ten percent of each sale.", location: "St Orrin's Parish Hall", in_days: 4}
  - {name: "Crokinole Doubles Cup", description: "Sixteen pairs, group stage then knockouts. Entry is £6 a pair and we can match you with a partner. The winners take home a handmade maple board.", location: "The Drowsy Heron, function room", in_days: 9}
  - {name: "Prototype Night", description: "Local designers bring unfinished games and we break them. Designers get a 45 minute slot each and should bring their own feedback sheets. Testers just turn up.", location: "Wexcombe Library, second floor", in_days: 13}
  - {name: "Twilight Imperium Marathon", description: "Six seats, one galaxy, about eleven hours. First turn is at 9am sharp, so read the rules beforehand. Lunch is a pot of veggie chilli.", location: "Colm's garage", in_days: 19}
lore:
  - {title: "How we got our name", text: "At the very first meeting the box was missing its start player marker, so Maren used a pencil sharpener shaped like a badger. It was made of tin. Nobody ever suggested a better name."}
  - {title: "The Great Flood", text: "In 2021 Dev knocked a full pint of cider over Wingspan in the final round. Forty cards were dried on the radiators. He maintains that he was winning."}
  - {title: "Doing a Gordon", text: "To spend twenty minutes thinking about your turn and then pass. Named for a founding member, who moved to the coast and is believed to be still deciding."}
  - {title: "The cursed die", text: "An orange d6 that once rolled seven ones in a row for Hattie. It is now kept sealed in a jam jar and comes out only at Halloween."}
  - {title: "The Wooden Sheep", text: "Awarded each December to the member with the most last-place finishes. Yusuf has won it three times and gives a longer speech each year."}
  - {title: "The Treaty of Table Four", text: "After a game of Diplomacy left Colm and Priya not speaking for six weeks, peace terms were signed on a napkin. The two may never again play neighbouring countries."}
  - {title: "Admiral", text: "The caretaker's ginger cat, and honorary club president. He sleeps in box lids. By tradition any piece he moves stays where he puts it."}
  - {title: "The bus shelter season", text: "When the hall roof was being repaired in 2019, five members kept the weekly streak alive by playing cribbage in the bus shelter. They are known as the Frozen Five."}
docs: |
  # Tin Badger Tabletop Handbook

  ## Your first visit
  Your first two evenings are free. Look for the host in the yellow lanyard, who will ask what you like and find you a table. You don't need to bring a game or know any rules.

  ## Membership and fees
  Fees cover the hall, insurance and new games. Pay the treasurer by card or bank transfer.

  | Type | Price | Can borrow games |
  | --- | --- | --- |
  | Drop-in | £4 a night | No |
  | Standard | £60 a year | Yes |
  | Student or unwaged | £28 a year | Yes |
  | Household | £95 a year | Yes |

  ## Borrowing from the library
  The club owns about 240 games. Members may take home two titles at a time for up to three weeks. Sign them out in the red ledger. Boxes with a gold sticker never leave the hall. Overdue games cost nothing, but you can't borrow more until they are back.

  ## Damage and missing pieces
  Accidents happen and we would rather know. Fill in a pink slip and leave it inside the lid so the librarian can order spares. You will only be asked to pay if a whole game is lost.

  ## Booking a table
  Most games are arranged on the night. For anything longer than two hours, post in #tables by Sunday using this template. People claim seats by reacting to your post.

  ```
  Game: Brass Birmingham
  Seats: 4 (1 taken)
  Start: 18:45
  Teaching: yes
  ```

  ## Teaching a game
  Whoever proposes a game should be ready to teach it. Start with how to win, then explain what a turn looks like. Let new players take back moves in the first round. Don't play their turn for them.

  ## Young players
  Children aged twelve and over are welcome with a parent or guardian who stays for the evening. From sixteen they may come on their own. We can't provide supervision.

  ## Food and drink
  Tea and coffee are in the kitchen, with an honesty box. Drinks stay on the side tables, never beside the board. Eat greasy food before you play and wash your hands afterwards.

  ## Accessibility
  There is a lift to the first floor at the rear of the lobby. The back room is kept quiet for anyone who finds the main hall too loud. Card holders, magnifiers and colour-blind tokens are available from the host.

  ## Conduct
  Be ruthless in the game and kind outside it. Harassment, bigotry and cheating are not tolerated. Raise any concern privately with the welfare officer, Priya, or another committee member. A first breach usually brings a warning and a second a suspension.

  ## The club league
  Seasons last three months. A win earns five points, second place three and third place one. Only your best eight results count. Ties are settled by head-to-head record.

  ## Donating games
  We gladly take complete games in good condition. Check with the librarian first, because cupboard space is tight. Duplicates are passed on to the children's ward.

  ## The committee
  The club is run by a chair, a treasurer, a librarian and a welfare officer. All four are elected at the annual meeting in March. Any paid-up member may stand or vote.

  ## Closing up
  Games must finish by 10:45pm. Fold the tables and stack the chairs six high. The last committee member out checks the windows and sets the alarm.
talk:
  - {author: Hattie, text: "morning badgers"}
  - {author: Dev, text: "is it though"}
  - {author: Hattie, text: "someone's still sore about last night"}
  - {author: Dev, text: "ONE point. i lost by one point"}
  - {author: Yusuf, text: "i lost by 58 and slept like a baby"}
  - {author: Maren, text: "good turnout anyway, thanks for stacking chairs all"}
  - {author: Lena, text: "where do you all get your card sleeves? mine keep splitting"}
  - {author: Tobias, text: "Pawn and Parcel on Mill Lane, way better than the online ones"}
  - {author: Lena, text: "ooh ta"}
  - {author: Colm, text: "sleeving is a slippery slope lena"}
  - {author: Colm, text: "next thing you're buying metal coins"}
  - {author: Lena, text: "...i already have the metal coins"}
  - {author: Hattie, text: "one of us, one of us"}
  - {author: Oskar, text: "hi all, just moved here, mostly played Catan before"}
  - {author: Maren, text: "welcome Oskar!"}
  - {author: Dev, text: "we can fix that"}
  - {author: Priya, text: "be nice dev"}
  - {author: Oskar, text: "haha. can I get back to the station by bus afterwards?"}
  - {author: Priya, text: "yep the 41, last one leaves at 10:52 from outside the bank"}
  - {author: Oskar, text: "perfect"}
  - {author: Yusuf, text: "my kickstarter has been delayed again"}
  - {author: Tobias, text: "the one with the 90 minis?"}
  - {author: Yusuf, text: "i was a young man when i backed it"}
  - {author: Hattie, text: "lmao"}
  - {author: Bea, text: "anyone else get absolutely soaked at lunch"}
  - {author: Colm, text: "wfh, smug, dry"}
  - {author: Bea, text: "blocked"}
  - {author: Tobias, text: "heads up the club copy of Azul is short two blue tiles, use the buttons in the bag for now"}
  - {author: Dev, text: "has anyone searched the cat"}
  - {author: Maren, text: "he declined to comment"}
  - {author: Lena, text: "finally won a solo game of spirit island!!"}
  - {author: Priya, text: "yesss well done"}
  - {author: Lena, text: "only got three rules wrong"}
  - {author: Colm, text: "that's within tolerance"}
  - {author: Bea, text: "who's got the spare key for the games cupboard these days?"}
  - {author: Maren, text: "Hattie's neighbour Winston, he's always in early"}
  - {author: Bea, text: "cheers"}
  - {author: Dev, text: "hot take, setup is the best part of any game"}
  - {author: Yusuf, text: "it's the only part where i'm tied for first"}
  - {author: Hattie, text: "putting that on a mug"}
  - {author: Oskar, text: "had a great time yesterday, thanks for being patient with me"}
  - {author: Tobias, text: "you WON"}
  - {author: Oskar, text: "by accident"}
  - {author: Priya, text: "btw Luca's Pizza gives us 15% off if you say BADGER15 when you order"}
  - {author: Dev, text: "three years i've been paying full price"}
  - {author: Bea, text: "supporting local business, very noble"}
  - {author: Colm, text: "I've got a 3d printer now so if anyone wants box inserts I'll do them for the cost of the filament"}
  - {author: Lena, text: "oh no. oh this is dangerous"}
  - {author: Hattie, text: "can you print me a better strategy"}
  - {author: Colm, text: "bed's not big enough"}
  - {author: Yusuf, text: "anyone watching the match"}
  - {author: Tobias, text: "unfortunately"}
  - {author: Yusuf, text: "yeah turning it off"}
  - {author: Maren, text: "hoodie order has gone in, we went with bottle green in the end"}
  - {author: Bea, text: "the correct choice"}
  - {author: Dev, text: "justice for purple"}
  - {author: Oskar, text: "do you ever play online between meetups?"}
  - {author: Lena, text: "thursdays at 8 on Board Game Arena, hop in voice"}
  - {author: Oskar, text: "there goes my thursday"}
  - {author: Hattie, text: "tried to teach my mum cascadia and she just made a nice picture with the bears"}
  - {author: Priya, text: "and her score?"}
  - {author: Hattie, text: "i don't want to talk about it"}
  - {author: Tobias, text: "ahahaha"}
  - {author: Bea, text: "that lemon cake last night was unreal, who made it"}
  - {author: Priya, text: "Yusuf's sister Amal, she takes orders too"}
  - {author: Yusuf, text: "i carried it up the stairs so, team effort"}
  - {author: Dev, text: "not buying any more games this year"}
  - {author: Colm, text: "screenshotted"}
  - {author: Dev, text: "expansions don't count"}
  - {author: Lena, text: "obviously"}
  - {author: Tobias, text: "if you're cold in the hall the thermostat is hidden behind the noticeboard, just turn it back down after"}
  - {author: Bea, text: "i have been playing in GLOVES"}
  - {author: Maren, text: "we thought it was a look"}
  - {author: Oskar, text: "is it normal to dream about worker placement"}
  - {author: Hattie, text: "stage two, yes"}
  - {author: Colm, text: "stage three is measuring shelves"}
  - {author: Lena, text: "who ended up winning the autumn league?"}
  - {author: Tobias, text: "Bea, on 36 points"}
  - {author: Bea, text: "and i've been very humble about it"}
  - {author: Dev, text: "you changed your email signature"}
  - {author: Priya, text: "stuck at work, start without me tonight"}
  - {author: Yusuf, text: "we'll save you the wobbly chair"}
  - {author: Priya, text: "too kind"}
  - {author: Maren, text: "early warning, no club night in election week because the hall is a polling station"}
  - {author: Colm, text: "worst area control game"}
  - {author: Hattie, text: "terrible downtime too"}
  - {author: Dev, text: "so i bought a game"}
  - {author: Colm, text: "nine days. new record"}
  - {author: Lena, text: "bring it next week!"}
  - {author: Yusuf, text: "can't wait to lose at it. night all"}
questions:
  # pins
  - {ask: "whats the wifi password", answer: "barley1887"}
  - {ask: "running late, how do I get in if it's locked?", answer: "green door"}
  - {ask: "where can i park", answer: "Tanner Street"}
  - {ask: "I forgot my jacket last week, is there a lost and found?", answer: "wicker hamper"}
  # events
  - {ask: "does the club take a cut if I sell stuff at the bring and buy?", answer: "ten percent"}
  - {ask: "what's the prize for the crokinole tournament", answer: "handmade maple board"}
  - {ask: "where's the playtesting evening being held?", answer: "Wexcombe Library"}
  - {ask: "will there be food at the twilight imperium thing", answer: "veggie chilli"}
  # lore
  - {ask: "why are we called tin badger?", answer: "pencil sharpener"}
  - {ask: "someone said i was doing a gordon, what does that mean", answer: "twenty minutes thinking"}
  - {ask: "what's the story with dev spilling his drink?", answer: "pint of cider"}
  - {ask: "is there a trophy for losing the most", answer: "most last-place finishes"}
  # docs
  - {ask: "how much is it for students?", answer: "£28 a year"}
  - {ask: "how long can i keep a game i borrowed", answer: "three weeks"}
  - {ask: "Can I bring my kid along?", answer: "twelve and over"}
  - {ask: "can you get upstairs in a wheelchair?", answer: "lift to the first floor"}
  # talk
  - {ask: "which shop did people recommend for sleeves?", answer: "Pawn and Parcel"}
  - {ask: "when's the last bus to the station", answer: "10:52"}
  - {ask: "what was that pizza discount code again", answer: "BADGER15"}
  - {ask: "hall's freezing, how do we turn the heating up?", answer: "behind the noticeboard"}
others:
  - "what's a good board game for two players?"
  - "how does castling work in chess"
  - "who designed Catan?"
  - "any tips for getting better at deck builders"
  - "what's the difference between a eurogame and a wargame?"
  - "what are the odds of rolling a 7 with two dice"
  - "what's the capital of New Zealand?"
  - "how long should i boil an egg"
  - "how do I get a coffee stain out of a shirt?"
  - "why is the sky blue"
  - "how many km is 10 miles"
  - "what should I ask at the end of a job interview?"
  - "hey how's it going"
  - "thanks, you're a star"
  - "tell me a joke"
  - "good night bot"
  - "does the club have an instagram?"
  - "how many members do we have"
  - "can I bring my dog on tuesday?"
  - "when is Maren's birthday"
