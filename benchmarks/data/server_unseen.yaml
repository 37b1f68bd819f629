# A made-up server, and questions to it. Model-written and model-labelled.
pins:
  - {author: Rosalind, text: "Welcome to Heron Reach Rowing! Open sessions are Saturdays at 8am and Wednesdays at 6pm. Never touched an oar? Neither had half of us."}
  - {author: Dmitri, text: "The boathouse keypad has been changed to 4092. Pull the handle towards you while you type it, or the bolt sticks."}
  - {author: Amaka, text: "When the gauge on the footbridge reads above 1.4 metres, all outings are off. No exceptions, however calm it looks from the bank."}
  - {author: Fergus, text: "Bikes go in the rack behind the fuel shed. Please stop chaining them to the trailer, we very nearly towed one to the coast."}
  - {author: Rosalind, text: "Can't make an outing you signed up for? Post in #subs by 8pm the evening before. One empty seat keeps the whole crew on land."}
  - {author: Leilani, text: "Showers run on brass tokens, 50p each from the jar in the kitchen. One token buys four minutes of hot water, so have your shampoo ready."}
  - {author: Dmitri, text: "Swans are nesting on the inside of Miller's Bend until July. Give them two boat lengths. The big one remembers faces."}
  - {author: Amaka, text: "If anyone's behaviour makes you uncomfortable, message Bernadette, our welfare officer. She is not on the committee and will keep it in confidence."}
events:
  - {name: "Capsize Drill", description: "Practise falling out of a single and climbing back in, somewhere warm. Wear a clean T-shirt and leggings over your swimsuit. Goggles are not allowed, as you won't have them on the river.", location: "Aldwick Leisure Centre", in_days: 3}
  - {name: "Landing Stage Work Party", description: "We are scrubbing off the algae and replacing six rotten planks. Gloves and brushes are provided, but bring a cordless drill if you own one. Bacon rolls at noon.", location: "The boathouse", in_days: 9}
  - {name: "Three Bridges Head", description: "Our big time trial of the year, 4.8 km downstream with crews set off at thirty second gaps. Entry is £14 per seat. Spectators get the best view from the cider works.", location: "Saltmere Lock", in_days: 17}
  - {name: "Blisters Ball", description: "Three courses, the annual awards and a ceilidh band. Dress is black tie with wellies. Each member may bring up to two guests. Send menu choices to Leilani.", location: "The Ferryman's Arms", in_days: 30}
lore:
  - {title: "How the club began", text: "In 1974 five night shift nurses won a leaking boat in a hospital raffle. They kept it in a coal barge and rowed at dawn on their way home to bed."}
  - {title: "The Apology", text: "Our oldest four was a gift from a gravel company, after one of their barges reversed over its predecessor. The cheque came with no letter, so we painted the missing sentiment on the bow."}
  - {title: "Why our blades are orange", text: "They were meant to be crimson. The first treasurer got hold of forty litres of surplus lifeboat paint for nothing, and by the time it ran out everybody had bought matching hats."}
  - {title: "The Golden Sponge", text: "Awarded each winter to whoever made the most spectacular unplanned entry into the water. Fergus has won it three times, once while standing on the bank holding a sandwich."}
  - {title: "Admiral Biscuit", text: "The lock keeper's ginger cat, who once slept through an entire race in the bow of the eight. He is listed in the results as a tenth crew member and holds life membership."}
  - {title: "Shouting cabbage", text: "Crews yell cabbage for the final sprint. It dates from 1998, when a cox lost sight of the finish and called the last push off a vegetable van parked beside the line. They won by a foot."}
  - {title: "The feud with Castle Quay", text: "Our neighbours downstream borrowed our tea urn in 2006 and claim it was a present. We race them for it every spring. Whoever loses has to descale it."}
  - {title: "The flood line", text: "The blue stripe above the changing room door marks where the river got to in 2014. Every boat was saved by floating it out of the window and tying it to the church railings."}
docs: |
  # Heron Reach members' handbook

  ## Joining

  Your first three outings are free. After that, adult membership is £27 a month, or £15 for students and anyone out of work. Pay by standing order, with your surname as the reference. Juniors are welcome from the age of thirteen with a signed consent form.

  Everyone must be able to swim 50 metres in light clothing. Tell your coach about any medical condition that could matter on the water.

  ### Taking a break

  If you are injured or away, the treasurer can freeze your payments for up to four months in a year. You keep your locker in the meantime.

  ## What to wear

  Choose close-fitting layers, since loose tops catch in the seat runners. Avoid denim and heavy cotton. Shoes are fixed in the boats, so you only need socks. Always leave a full set of dry clothes in the changing room. Coxes wear a lifejacket over everything else.

  ## Going out

  ### Booking a boat

  Reserve boats on the sheet linked in #outings, no more than ten days ahead. A booking lapses if you are twenty minutes late. Boats with a red tag on the rigger are awaiting repair and must stay on the rack.

  Write your crew and launch time in the logbook, and sign back in on your return. If you do not, somebody will go looking for you.

  ### Rowing alone

  To take a single out unaccompanied you need twenty logged hours of sculling and a steering assessment by the captain. Carry a phone in a waterproof pouch.

  ### Navigation

  Keep to the right-hand bank as seen in your direction of travel. Use the centre arch of the railway bridge. Turn at the white post, well above the weir. Slow down for anglers and moored houseboats.

  ### After dark

  Between sunset and sunrise, fit a steady white light at both bow and stern. Lights are on charge beside the logbook. Novice crews may only go out in daylight.

  ## Looking after equipment

  Rinse the hull with fresh water after every outing, wipe the runners and open the hatches so the boat can dry. Carry oars with the spoons in front, where you can see them.

  ### Damage

  Accidents happen. Fill in the yellow form in the workshop within 24 hours and tag the boat. Members are never charged for accidental damage. Please do not attempt your own repairs with tape or glue.

  ### Private boats

  Rack space for a privately owned single costs £110 a year and there is a waiting list. The club's insurance does not extend to private equipment.

  ## The gym

  The rowing machines upstairs are available from 6am to 10pm once you have had an induction. Limit yourself to forty minutes if others are waiting. Nobody may lift free weights without a second person in the room.

  ## Racing and expenses

  The captain picks race crews two weeks beforehand, on attendance first and speed second. Drivers who tow the trailer can reclaim 38p per mile by sending the treasurer their route. All other spending needs approval in advance.
talk:
  - {author: Wilf, text: "morning all"}
  - {author: Sunita, text: "my legs have filed a formal complaint"}
  - {author: Fergus, text: "that was the warm up sunita"}
  - {author: Sunita, text: "don't"}
  - {author: Oskar, text: "mist on the water was unreal today"}
  - {author: Leilani, text: "pics or it didn't happen"}
  - {author: Oskar, text: "both hands were busy, sadly"}
  - {author: Carys, text: "saw a kingfisher!!"}
  - {author: Wilf, text: "six years here and I've never seen one"}
  - {author: Amaka, text: "because you row with your eyes shut"}
  - {author: Teo, text: "just spent a fortune on leggings"}
  - {author: Leilani, text: "for next time, Pemberton Sports gives our members 15% off if you say REACHCREW at the till"}
  - {author: Teo, text: "now she tells me"}
  - {author: Carys, text: "lol"}
  - {author: Dmitri, text: "whoever left a banana in the double, it has evolved"}
  - {author: Fergus, text: "I was saving that"}
  - {author: Noor, text: "hi everyone, just joined, moved here last month"}
  - {author: Rosalind, text: "welcome Noor!"}
  - {author: Wilf, text: "run while you can"}
  - {author: Noor, text: "haha too late, I bought the socks"}
  - {author: Sunita, text: "anyone watch the baking final"}
  - {author: Carys, text: "no spoilers I'm two behind"}
  - {author: Sunita, text: "there was cake"}
  - {author: Carys, text: "RUINED"}
  - {author: Oskar, text: "2k test tonight, pray for me"}
  - {author: Amaka, text: "don't go off too fast"}
  - {author: Oskar, text: "I went off too fast"}
  - {author: Teo, text: "a tale as old as time"}
  - {author: Dmitri, text: "heads up, the defibrillator has moved, it's now on the outside wall next to the hose reel"}
  - {author: Rosalind, text: "thanks for sorting that"}
  - {author: Wilf, text: "raining sideways here"}
  - {author: Fergus, text: "character building"}
  - {author: Wilf, text: "I have enough character"}
  - {author: Noor, text: "my hands look like I fought a cheese grater"}
  - {author: Leilani, text: "one of us, one of us"}
  - {author: Carys, text: "stuck behind a tractor, start without me"}
  - {author: Amaka, text: "you are the cox"}
  - {author: Carys, text: "ah"}
  - {author: Teo, text: "happy birthday Dmitri!"}
  - {author: Dmitri, text: "cheers, one year closer to a better age handicap"}
  - {author: Sunita, text: "brownies on the table, go go go"}
  - {author: Oskar, text: "gone already?? it's been nine minutes"}
  - {author: Wilf, text: "dropped my glasses off the stage again"}
  - {author: Fergus, text: "the pike must have excellent vision by now"}
  - {author: Rosalind, text: "lovely work from the novices this morning"}
  - {author: Noor, text: "we only hit one tree"}
  - {author: Teo, text: "it came out of nowhere"}
  - {author: Sunita, text: "back's finally better. saw Helen Voss at the Canal Street clinic, best physio I've had and she used to row"}
  - {author: Amaka, text: "so glad, we missed you"}
  - {author: Oskar, text: "work is so slow today"}
  - {author: Carys, text: "same, I've alphabetised my pens"}
  - {author: Wilf, text: "by what"}
  - {author: Carys, text: "they're all under P"}
  - {author: Leilani, text: "who put sea shanties on the gym playlist"}
  - {author: Dmitri, text: "no regrets"}
  - {author: Teo, text: "honestly got a personal best to one"}
  - {author: Fergus, text: "pub?"}
  - {author: Wilf, text: "it's ten in the morning"}
  - {author: Fergus, text: "pub later?"}
  - {author: Rosalind, text: "council says our bins get emptied on Thursdays now, so last one out the night before please wheel them up the lane"}
  - {author: Oskar, text: "the glamour of elite sport"}
  - {author: Noor, text: "dreamt I was rowing and kicked the dog off the bed"}
  - {author: Sunita, text: "good leg drive though"}
  - {author: Amaka, text: "off to Portugal for a week, behave"}
  - {author: Teo, text: "no promises"}
  - {author: Leilani, text: "bring back custard tarts"}
  - {author: Carys, text: "lost my voice from yesterday"}
  - {author: Fergus, text: "oh no. how terrible"}
  - {author: Carys, text: "I can still type, fergus"}
  - {author: Wilf, text: "headwind in both directions, explain that"}
  - {author: Oskar, text: "it's personal"}
  - {author: Dmitri, text: "got a spare key cut for the coaching launch, it lives in the old cocoa tin above the workbench"}
  - {author: Rosalind, text: "you're a star"}
  - {author: Noor, text: "finally managed to feather without thinking about it"}
  - {author: Sunita, text: "yesss"}
  - {author: Noor, text: "then I thought about it"}
  - {author: Teo, text: "my sister's had the baby! I'm an uncle"}
  - {author: Leilani, text: "aww congratulations"}
  - {author: Fergus, text: "small and loud, sign it up to cox"}
  - {author: Oskar, text: "the cafe on the towpath shuts at 2 on Sundays, found out the hard way"}
  - {author: Wilf, text: "tragic"}
  - {author: Amaka, text: "back, sunburnt, what did I miss"}
  - {author: Carys, text: "wilf nearly saw a kingfisher"}
  - {author: Wilf, text: "it was a crisp packet"}
  - {author: Dmitri, text: "my car smells permanently of river"}
  - {author: Sunita, text: "you stop noticing. your passengers don't"}
  - {author: Teo, text: "setting three alarms for tomorrow"}
  - {author: Leilani, text: "make it four"}
  - {author: Rosalind, text: "great week everybody, get some sleep"}
  - {author: Noor, text: "night all"}
questions:
  # pins
  - {ask: "im outside the boathouse, whats the door code", answer: "4092"}
  - {ask: "how high does the river have to get before we cancel?", answer: "above 1.4 metres"}
  - {ask: "cycling down tomorrow, where can i lock up", answer: "rack behind the fuel shed"}
  - {ask: "Who do I talk to privately if another member is being creepy?", answer: "message Bernadette"}
  # events
  - {ask: "which pool is the capsize thing at", answer: "Aldwick Leisure Centre"}
  - {ask: "do i need to take any tools when we fix the pontoon?", answer: "bring a cordless drill"}
  - {ask: "how much is it to race three bridges", answer: "£14 per seat"}
  - {ask: "can my partner come to the ball?", answer: "up to two guests"}
  # lore
  - {ask: "who actually started this club", answer: "five night shift nurses"}
  - {ask: "is there a reason the oars are that colour lol", answer: "surplus lifeboat paint"}
  - {ask: "ok what do you have to do to get the golden sponge", answer: "most spectacular unplanned entry into the water"}
  - {ask: "why don't we like castle quay?", answer: "borrowed our tea urn in 2006"}
  # docs
  - {ask: "my son is 11, is he old enough to join?", answer: "from the age of thirteen"}
  - {ask: "broke my wrist, can i pause my membership", answer: "freeze your payments for up to four months"}
  - {ask: "When am I allowed to go sculling by myself?", answer: "twenty logged hours of sculling"}
  - {ask: "do we get petrol money back for towing", answer: "38p per mile"}
  # talk
  - {ask: "wasnt there a discount code for some kit shop", answer: "REACHCREW"}
  - {ask: "where's the defib kept these days", answer: "outside wall next to the hose reel"}
  - {ask: "anyone know a decent physio round here?", answer: "Helen Voss"}
  - {ask: "what day is rubbish collection at the club", answer: "emptied on Thursdays"}
others:
  - "that was a brutal session"
  - "what's the difference between sweep and sculling?"
  - "running five mins late sorry"
  - "anyone got a good flapjack recipe"
  - "how many calories does an hour of rowing burn?"
  - "haha brilliant"
  - "who won the men's eight at the last olympics"
  - "does the boathouse have wifi?"
  - "thanks for subbing in today Carys"
  - "is it going to rain this weekend"
  - "just got a new bike and I love it"
  - "what should i eat before a race?"
  - "how's everyone doing"
  - "can you recommend a dentist"
  - "the river looked gorgeous tonight"
  - "how do I convert miles to km"
  - "can i bring my dog to the club?"
  - "good luck to everyone racing!"
  - "why does my laptop keep dropping bluetooth"
  - "I could sleep for a week"
