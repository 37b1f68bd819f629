# Brazilian Portuguese time words. Model-written. docs/internals/languages.md describes the format.
numbers: {1: um|uma|primeiro|1o, 2: dois|duas, 3: três, 4: quatro, 5: cinco, 6: seis, 7: sete, 8: oito, 9: nove, 10: dez,
  11: onze, 12: doze, 13: treze, 14: quatorze|catorze, 15: quinze, 16: dezesseis, 17: dezessete, 18: dezoito, 19: dezenove,
  20: vinte, 25: vinte e cinco, 30: trinta, 40: quarenta, 45: quarenta e cinco, 50: cinquenta, 90: noventa}
answers: {yes: sim|pode ser|isso|claro, no: não|não obrigado|não obrigada|cancelar}
asks: (?<!isso )(?<!ele )(?<!ela )(?<!que )me (lembr|avis)[ae]|(lembr|avis)[ae]-me|me dá um toque|^lembrete(?=:| pr| para)|(pode|poderia|consegue) me lembrar|me acord[ae]|não (me )?deixa (eu )?esquecer|(cria|crie|coloca|bota|põe|faz|marca) um (lembrete|alarme|timer)
may_ask: me (avisar|lembrar|fala)|(um )?lembrete|me cham[ae]|me manda
for_all: lembra a gente|nos lembr[ae]|lembre-nos|avisa a gente
filler: por favor|pfv?r?|obrigad[oa]|valeu|oi|ei|aí|você|vc|pode|no|na|n?ess[ae]|n?est[ae]|e|lá|em ponto|mais ou menos
links: de|do|da|que|pra|pro|para|sobre|eu tenho que|tenho que
unsure: "antes d[eoa]s?|depois d[oa]s?|anteontem|fim|final|que vem|natal|páscoa|mês que vem|próximo mês|a cada|horário (de|do|da|local)"
times:
  em|daqui( a)?|dentro de: in
  desde: since
  até: to
  depois|mais tarde: later
  "(uns |umas )?# ?(segundos?|seg)": "{0} seconds"
  "(uns |umas )?# ?(minutos?|minutinhos?|mins?|m)": "{0} minutes"
  "#( horas?)?(?= da (manhã|tarde|noite))": at {0}
  "# horas?": "{0} hours"
  "# ?(dias?|d)": "{0} days"
  "# ?semanas?": "{0} weeks"
  "# m[eê]s(es)?": "{0} months"
  meia hora: 30 minutes
  "(em|daqui( a)?|dentro de) # ?(h|hs|hrs?|horas?)": in {0} hours
  "(em|daqui( a)?|dentro de) #(h| horas? e )@( ?min(utos)?)?": in {0} hours {1} minutes
  "(em|daqui( a)?|dentro de) # horas? e meia": in {0} hours 30 minutes
  "(às?|pelas|umas|(por volta|cerca) das) #( horas?)?": at {0}
  "((às?|das|pelas|umas|(por volta|cerca) das) )?# ?(h|hs|hrs)": at {0} exactly
  "((às?|das|pelas|umas|(por volta|cerca) das) )?#[h:]@(h|min)?": at {0}:{1} exactly
  "(às? )?#:@:@": at {0}:{1}:{2} exactly
  "(às?|pelas|umas) #( horas?)? e @": at {0}:{1}
  "(às? |pelas |umas )?#( horas?)? e meia": at {0}:30
  "(às )?@ (para|pr)( as?|as) #": at {0} minutes to {1}
  a[.]?m[.]?: am
  (ao )?meio[- ]dia: noon
  (ao )?meio[- ]dia e meia: at 12:30 pm
  (à )?meia[- ]noite: midnight
  hoje|hj: today
  ontem: yesterday
  amanhã: tomorrow
  depois de amanhã: day after tomorrow
  d?es[st]a (manhã|madrugada): this morning
  d?es[st]a tarde: this afternoon
  d?es[st]a noite: tonight
  (de|da|pela|na) (manhã|madrugada)( cedo)?: morning
  (de|da|pela|à) tarde: afternoon
  (de|da|pela|à) noite: night
  (da )?(semana que vem|próxima semana): next week
  próxim[oa]: next
  tod[oa]: every
  todo dia|todos os dias: daily
  segunda([- ]feira)?: monday
  terça([- ]feira)?: tuesday
  quarta([- ]feira)?: wednesday
  quinta([- ]feira)?: thursday
  sexta([- ]feira)?: friday
  sábado: saturday
  domingo: sunday
  segunda([- ]feira)? que vem: next monday
  terça([- ]feira)? que vem: next tuesday
  quarta([- ]feira)? que vem: next wednesday
  quinta([- ]feira)? que vem: next thursday
  sexta([- ]feira)? que vem: next friday
  sábado que vem: next saturday
  domingo que vem: next sunday
  "(dia )?# (de )?%": "{0} {1}"
  "(dia )?#/#": "{0}.{1}."
  "(dia )?#[/.]#[/.]#": "{0}.{1}.{2}"
  "dia #": "{0}th"
  toda hora|a cada hora|de hora em hora: hourly
  "a cada # ?(h|horas)": every {0} hours
  toda semana: weekly
  (de )?todo mês|mensalmente: monthly
  "todo dia #(?= às )": monthly {0}th
  (no )?horário de brasília|brt: america/sao_paulo
