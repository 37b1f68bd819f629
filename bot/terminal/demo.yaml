# The chat that /demo plays. A part's scenes are tried in turn, once each, until one brings about one of its actions.
# There are spares, as a roll can fail and the model may have nothing to say.
# Small talk refills the bot's allowance. More of it would make the bot join in where it should cheer.
capable_model:
- actions: [join, fomo]
  scenes:
  - - 'ana: I tried baking sourdough this weekend'
    - 'ben: oh nice, how did it go'
    - 'ana: flat as a frisbee, and the dough was all runny after a night on the counter'
    - 'cleo: my first three loaves were bricks too'
    - 'ben: bread is harder than it looks'
    - 'ana: no idea what I did wrong'
  - - 'ben: we should do a movie night soon'
    - 'ana: yes please, something funny this time'
    - 'cleo: I vote for an old space movie'
    - 'ben: the worse the special effects the better'
    - 'ana: I can''t think of a single one though'
  - - 'cleo: my basil has gone all droopy again'
    - 'ana: mine never lasts two weeks either'
    - 'ben: I just buy a new pot every time'
    - 'cleo: it has a sunny window and everything'
    - 'ana: there must be a trick to it'
- actions: [answer]
  scenes:
  - - 'cleo: is it lunchtime yet'
    - 'ana: nearly'
    - 'ben: does anyone know how many minutes a soft-boiled egg needs?'
  - - 'cleo: anyone know which planet is closest to the sun?'
  - - 'ana: does anybody know how many grams are in an ounce?'
  - - 'ben: anyone know what the capital of Australia is?'
any_model:
- actions: [welcome]
  scenes:
  - - 'ben: it is raining here again'
    - 'cleo: same here'
    - 'dev: hi everyone, I''m new here, I mostly play chess and bake'
  - - 'eli: hello all, just joined, I''m learning the guitar'
  - - 'fay: hey everyone, new here, I like hiking and old maps'
  - - 'gus: hi all, I just joined the server, I paint miniatures'
- actions: [cheer]
  scenes:
  - - 'ana: I passed my driving test today!'
  - - 'ben: I just got the job at the library!'
  - - 'cleo: I got accepted to my first-choice university!'
  - - 'ana: my team won the pub quiz final!'
- actions: [cheer]
  scenes:
  - - 'cleo: look at this sleepy kitten'
  - - 'ana: our puppy fell asleep in my shoe'
  - - 'ben: my cat is curled up in the laundry basket'
  - - 'cleo: look at my rabbit munching a strawberry'
  - - 'ana: here is our dog in his new raincoat'
