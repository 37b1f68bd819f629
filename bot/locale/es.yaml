# Spanish time words. Model-written. docs/internals/languages.md describes the format.
numbers: {1: un|una|uno|primero, 2: dos|un par de, 3: tres, 4: cuatro, 5: cinco, 6: seis, 7: siete, 8: ocho, 9: nueve, 10: diez,
  11: once, 12: doce, 13: trece, 14: catorce, 15: quince, 16: dieciséis, 17: diecisiete, 18: dieciocho, 19: diecinueve,
  20: veinte, 21: veintiuno, 22: veintidós, 23: veintitrés, 25: veinticinco, 30: treinta, 40: cuarenta,
  45: cuarenta y cinco, 50: cincuenta, 90: noventa}
answers: {yes: sí|sí por favor|vale|dale|claro, no: no gracias|cancelar}
asks: avísame|que me recuerdes|me avisas|dame un toque|^recordatorio(?=:| para)|recuérdame(lo)?|recordame|acuérdame|hazme acordar|haceme acordar|(puedes|podrías|podés) recordarme|me (puedes|podrías|podés) recordar|despiértame|(ponme|pon|crea|créame) (un recordatorio|una alarma|un temporizador)|no (me )?dejes que (se )?me olvide
may_ask: me (lo )?recuerdas|avisarme|me (puedes|podrías) avisar|recordarme|(un )?recordatorio|dime
for_all: recuérdanos|avísanos
filler: por favor|porfa(vor|s)?|gracias|oye|hola|puedes|podrías|necesito|quiero|el|del|de|este|y|para|en punto|más o menos|como|alrededor de|a partir de ahora
links: que|lo de|sobre|tengo que|hay que
unsure: "antes de|después de|anteayer|fin de semana|finde|navidad|nochebuena|nochevieja|(el )?mes que viene|próximo mes|final|fin|que viene|finalizar|cada #|hora(rio)? (de|del|local|peninsular)"
times:
  en|dentro de: in
  desde: since
  después|más tarde: later
  "# ?(segundos?|seg)": "{0} seconds"
  "# ?(minutos?|minutitos?|mins?|m)": "{0} minutes"
  "# ?(horas?|hrs?|hs|h)": "{0} hours"
  "# ?(días?|d)": "{0} days"
  "# ?semanas?": "{0} weeks"
  "# ?mes(es)?": "{0} months"
  media hora: 30 minutes
  un cuarto de hora: 15 minutes
  (una )?hora y media: 90 minutes
  "# horas y media": "{0} hours 30 minutes"
  "((a|sobre|hacia|para|a eso de|cerca de|alrededor de|tipo) )?las? #( ?(h|hs|hrs|horas))?": at {0}
  "((a|sobre|hacia|para|a eso de|cerca de|alrededor de|tipo) )?las? #([:.] ?| y | con )@( ?(h|hs|hrs|horas))?": at {0}:{1}
  "((a|sobre|hacia|para|a eso de) )?(las? )?# y media": at {0}:30
  "((a|sobre|hacia|para|a eso de) )?(las? )?# y cuarto": at {0}:15
  "((a|sobre|hacia|para|a eso de) )?(las? )?# menos cuarto": at quarter to {0}
  "(a )?las? # menos @": at {1} minutes to {0}
  "#:@": at {0}:{1}
  "(a las? )?#:@:@": at {0}:{1}:{2}
  "(de )?# a #": "{0} to {1}"
  a[.]? ?m[.]?: am
  p[.] m[.]?: pm
  (al? )?mediodía: noon
  del mediodía: afternoon
  (a )?(la )?medianoche: midnight
  hoy: today
  ayer: yesterday
  mañana: tomorrow
  pasado mañana: day after tomorrow
  esta (mañana|madrugada): this morning
  esta tarde: this afternoon
  esta noche: tonight
  (por|de|en|a) la (mañana|madrugada): morning
  (por|de|en|a) la tarde: afternoon
  (por|de|en|a) la noche|de noche: night
  (la )?(próxima semana|semana (que viene|próxima)): next week
  próximo: next
  cada|todos los: every
  todos los días|cada día: daily
  lunes: monday
  martes: tuesday
  miércoles: wednesday
  jueves: thursday
  viernes: friday
  sábados?: saturday
  domingos?: sunday
  lunes que viene: next monday
  martes que viene: next tuesday
  miércoles que viene: next wednesday
  jueves que viene: next thursday
  viernes que viene: next friday
  sábado que viene: next saturday
  domingo que viene: next sunday
  "# (de )?%": "{0} {1}"
  "#/#": "{0}.{1}."
  "#[/.]#[/.]#": "{0}.{1}.{2}"
  "(el |del )?día #": "{0}th"
  "el #(?= a las? )": "{0}th"
  cada hora: hourly
  "cada # horas": every {0} hours
  cada semana|todas las semanas: weekly
  (de )?cada mes|todos los meses: monthly
