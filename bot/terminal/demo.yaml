# The chat that /demo plays. For each action, its scenes are tried in turn until one brings that action about.
capable_model:
- action: join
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
- action: answer
  scenes:
  - - 'ben: does anyone know how many minutes a soft-boiled egg needs?'
  - - 'cleo: anyone know which planet is closest to the sun?'
any_model:
- action: welcome
  scenes:
  - - 'dev: hi everyone, I''m new here, I mostly play chess and bake'
  - - 'eli: hello all, just joined, I''m learning the guitar'
- action: cheer
  scenes:
  - - 'ana: I passed my driving test today!'
  - - 'ben: I just got the job at the library!'
- action: cheer
  scenes:
  - - 'cleo: look at this sleepy kitten'
  - - 'ana: our puppy fell asleep in my shoe'
