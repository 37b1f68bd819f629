# German time words. Model-written. docs/internals/languages.md describes the format.
numbers: {1: ein|eins|eine|einer|einem|einen, 2: zwei|zwo, 3: drei, 4: vier, 5: fünf, 6: sechs, 7: sieben, 8: acht, 9: neun,
  10: zehn, 11: elf, 12: zwölf, 13: dreizehn, 14: vierzehn, 15: fünfzehn, 16: sechzehn, 17: siebzehn, 18: achtzehn,
  19: neunzehn, 20: zwanzig, 25: fünfundzwanzig, 30: dreißig, 40: vierzig, 45: fünfundvierzig, 50: fünfzig, 90: neunzig}
answers: {yes: ja|ja bitte|gerne|genau, no: nein|nein danke|abbrechen}
suffixes: morgen|früh|vormittag|mittag|nachmittag|abend|nacht
asks: (?<!ich )erinnere? mich|(?<!ich )(sag|gib) mir(?=.*bescheid)|bitte erinnern|^(erinnerung|reminder)(?=:| für)|lass mich(?=.*nicht vergessen)|erinner du mich|(kannst|könntest|würdest|magst) du mich(?=.*erinnern)|erinnerst du mich|weck(e)? mich|(stell|setz|mach)(e)? (mir )?(bitte )?(mal )?(eine?n?|ne) (erinnerung|timer|wecker|reminder)
may_ask: erinnern|(eine )?erinnerung|reminder|timer|wecker|(sag|gib) (mir )?(bitte )?bescheid|sag mir|gib mir|bescheid( sagen| geben)?|ping mich|pingst du mich
for_all: erinnere? uns( alle)?
filler: nicht vergessen|(zu )?denken|bitte|mal|doch|kurz|mich|mir|kannst du|könntest du|danke|hey|am|den|dem|der|für|und|so|ca|etwa|ungefähr|diese[nmr]?|nochmal|noch
links: an|ans|daran|dran|dass|wegen
unsure: "übernächste[nmr]?|vorgestern|(stunden?|minuten?|tage?) (vor|nach|vorher|früher)|(vor|nach) (#|morgen|mitternacht)|weihnachten|ostern|silvester|wochenende|nächsten monat|ende|anfang|dreiviertel|alle #|[a-z]+er zeit|ortszeit"
times:
  in: in
  seit: since
  bis: to
  von: from
  später: later
  "# ?(sekunden?|sek)": "{0} seconds"
  "# ?(minuten?|mins?|m)": "{0} minutes"
  "# ?(stunden?|std|h)": "{0} hours"
  "# ?(tagen?|tag|d)": "{0} days"
  "# ?wochen?": "{0} weeks"
  "# ?monat(en?)?": "{0} months"
  (ei)?ne[r]? halben? stunde: 30 minutes
  (ei)?ne[r]? viertel ?stunde: 15 minutes
  (ei)?ne[r]? dreiviertel ?stunde: 45 minutes
  (anderthalb|eineinhalb) stunden: 90 minutes
  ner stunde: 1 hours
  "(um|gegen) #( uhr)?": at {0}
  "# ?uhr": at {0}
  "((um|gegen) )?#(:| uhr )@( ?uhr)?": at {0}:{1}
  "(um|gegen) #[.]@( ?uhr)?": at {0}:{1}
  "#[.]@ ?uhr": at {0}:{1}
  "((um|gegen) )?#:@:@( ?uhr)?": at {0}:{1}:{2}
  "((um|gegen) )?halb #": at 30 minutes to {0}
  "((um|gegen) )?viertel nach #": at quarter past {0}
  "((um|gegen) )?viertel vor #": at quarter to {0}
  "(um|gegen) @ (minuten )?nach #": at {0} minutes past {1}
  "(um|gegen) @ (minuten )?vor #": at {0} minutes to {1}
  (um )?mitternacht: midnight
  (gegen |zu )?mittags?(?! ?um): noon
  mittags?: afternoon
  heute: today
  gestern: yesterday
  morgen: tomorrow
  übermorgen: day after tomorrow
  (heute|diesen) morgen: this morning
  heute nacht: tonight
  (früh)?morgens|früh|am morgen|in der früh|vormittags?|(?<=tag)morgen|(?<=woch)morgen|(?<=tag )morgen|(?<=woch )morgen: morning
  nachmittags?: afternoon
  (spät)?abends?: evening
  nachts?|in der nacht: night
  (nächste|kommende)[r]? woche: next week
  nächste[nm]: next
  kommende[nm]: coming
  jede[nr]?: every
  täglich|jeden tag: daily
  montag: monday
  dienstag: tuesday
  mittwoch: wednesday
  donnerstag: thursday
  freitag: friday
  samstag|sonnabend: saturday
  sonntag: sunday
  "#[.]? ?%": "{0} {1}"
  "#[.]#[.]": "{0}.{1}."
  "#[.]#[.]#": "{0}.{1}.{2}"
  "am #[.]#": "{0}.{1}."
  "#[.](?= um )": "{0}th"
  stündlich|jede stunde: hourly
  "alle # stunden": every {0} hours
  wöchentlich|jede woche: weekly
  monatlich|jeden monat: monthly
  me[sz]?z: europe/berlin
