# French time words. Model-written. docs/internals/languages.md describes the format.
numbers: {1: un|une|premier|1er, 2: deux, 3: trois, 4: quatre, 5: cinq, 6: six, 7: sept, 8: huit, 9: neuf, 10: dix, 11: onze,
  12: douze, 13: treize, 14: quatorze, 15: quinze, 16: seize, 17: dix-sept, 18: dix-huit, 19: dix-neuf, 20: vingt,
  25: vingt-cinq, 30: trente, 40: quarante, 45: quarante-cinq, 50: cinquante}
answers: {yes: oui|ouais|d'accord|oui merci, no: non|non merci|annuler}
asks: préviens[- ]moi|rappell?es?([- ]l[ea])?[- ]moi|^(petit )?rappel(?= ?:| pour)|ne me laisse pas oublier|rappelez[- ]moi|(tu )?(peux|pourrais)([- ]tu)? me (rappeler|faire penser)|fais[- ]moi penser|réveille[- ]moi|(mets|crée|programme|ajoute|fais)([- ]moi)? (un rappel|un minuteur|une alarme)|(pense à|n'oublie pas de|pou(rr)?[iv]ez[- ]vous) me rappeler
may_ask: me prévenir|(tu )?me (le )?(rappelles|préviens)|(un )?(petit )?rappel|dis[- ]moi|ping[- ]moi|fais[- ]moi signe
for_all: rappelle[- ]nous|préviens[- ]nous
filler: s'il (te|vous) plaît|stp|svp|merci|salut|hey|est-ce que|tu peux|le|ce|cette|et|pour|environ|pile
links: de|d'|que|qu'|à|je dois|il faut
unsure: "avant (#|le|demain|midi)|après (#|le|midi )|avant-hier|week-?end|noël|pâques|mois prochain|fin|lendemain|en huit|toutes les #|heure (de|du|locale)"
times:
  depuis: since
  plus tard: later
  dans|d'ici: in
  "# ?(secondes?|sec)": "{0} seconds"
  "# ?(minutes?|mins?|mn|m)": "{0} minutes"
  "# heures?(?= (du|de l'|ce|demain|lun|mar|mer|jeu|ven|sam|dim))": at {0} exactly
  "# heures?": "{0} hours"
  "# ?(jours?|j)": "{0} days"
  "# ?semaines?": "{0} weeks"
  "# mois": "{0} months"
  une demi[- ]heure: 30 minutes
  un quart d'heure: 15 minutes
  trois quarts d'heure: 45 minutes
  "(dans|d'ici) # ?(h|heures?)": in {0} hours
  "(dans|d'ici) # ?(h|heures?) ?@( ?min(utes)?)?": in {0} hours {1} minutes
  "(dans|d'ici) # ?(h|heures?) et demie": in {0} hours 30 minutes
  "(à|vers|pour) #( ?(h|heures?))?": at {0} exactly
  "# ?h": at {0} exactly
  "((à|vers|pour) )?# ?(h|:|heures? (et )?) ?@( minutes)?": at {0}:{1} exactly
  "(à )?#:@:@": at {0}:{1}:{2} exactly
  "(à|vers) # ?(h|heures?) et demie": at {0}:30 exactly
  "(à|vers) # ?(h|heures?) et quart": at {0}:15 exactly
  "(à|vers) # ?(h|heures?) moins (le )?quart": at quarter to {0} exactly
  "(à|vers) # ?(h|heures?) moins @( minutes)?": at {1} minutes to {0} exactly
  ((à|vers) )?midi: noon
  ce midi: today noon
  ((à|vers) )?midi et demie?: at 12:30 pm
  (à )?minuit: midnight
  aujourd'hui|auj: today
  hier: yesterday
  demain: tomorrow
  après[- ]demain: day after tomorrow
  ce matin: this morning
  cet (après[- ]midi|aprèm): this afternoon
  ce soir: this evening
  cette nuit: tonight
  ((du|au) )?mat(in)?|dans la matinée: morning
  ((de|dans) l')?(après[- ]midi|aprèm): afternoon
  ((du|au) )?soir|(dans la|en) soirée: evening
  (la )?semaine prochaine: next week
  chaque|tous les: every
  tous les jours|chaque jour: daily
  lundis?: monday
  mardis?: tuesday
  mercredis?: wednesday
  jeudis?: thursday
  vendredis?: friday
  samedis?: saturday
  dimanches?: sunday
  lundi prochain: next monday
  mardi prochain: next tuesday
  mercredi prochain: next wednesday
  jeudi prochain: next thursday
  vendredi prochain: next friday
  samedi prochain: next saturday
  dimanche prochain: next sunday
  "# %": "{0} {1}"
  "#/#": "{0}.{1}."
  "#[/.]#[/.]#": "{0}.{1}.{2}"
  "le #(?= à )": "{0}th"
  toutes les heures|chaque heure: hourly
  "toutes les # ?(h|heures)": every {0} hours
  chaque semaine|toutes les semaines: weekly
  (de )?chaque mois|tous les mois: monthly
  "le #(?= de chaque)": "{0}th"
  heure de paris: europe/paris
