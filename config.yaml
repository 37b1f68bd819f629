# chimein's settings. Every key is optional and is shown with its default; one without a default is a commented example.
# A running bot takes up each save. `chimein check` finds mistakes, and docs/config.md is the reference.
# Durations look like 90s, 5m, 1h 30m or 2d. Tokens and API keys never go here: they go in .env, beside this file.

# The zone that waking hours are judged in. Default: this machine's.
# timezone: Europe/Berlin
# Outside these hours it starts nothing, but still answers and joins live talk. They may cross midnight.
waking_hours: 09:00-21:00
# For channels with no mode of their own. off: reads nothing. mentions: answers when addressed.
# shadow: also records what it would have said unprompted. active: also speaks unprompted.
# chat: answers every message, for a bot channel. help: answers each new post or question once, from the docs.
default_mode: mentions
# The language of what it posts: en, de, es, fr, pt-BR, ru or ja. Default: English, until /setup chooses another.
# language: de
# How rough the ordinary talk is. polite: any jab makes it keep out. normal: one does not. rough: ribbing is normal.
banter: normal
# Markdown or text files, folders or addresses to answer from, like [./manual]. Any member may be told what they say.
docs: []
# Addresses of RSS or Atom feeds, up to 20. When curious, it may post a fresh item that fits a quiet room.
feeds: []
# Things that it should know, such as the rules or when game night is. Each entry has a title, a text and keywords.
lore:
#   - title: Game night
#     text: Fridays at 20:00, in the lounge.
#     keywords: [board games]
#     book: Club
#     link: https://example.org/club
#     section: false

# Where the database lives, relative to this file. Default: the platform's data folder. Needs a restart.
# data_dir: ./data

# Shown by /me: your privacy policy (docs/guide/privacy.md has a template), and where members can report a problem.
# privacy_url: https://example.org/privacy
# contact: admin@example.org

# The built-in model writes unless base_url is set. Needs a restart.
llm:
  # Any OpenAI-compatible endpoint, its model, and the name of the variable that holds its key, if it wants one.
  # base_url: http://localhost:11434/v1
  # model: qwen3:8b
  # api_key_env: LLM_API_KEY
  # Or a stronger model to run here: a path, or owner/repo/file.gguf on the Hugging Face hub.
  # gguf: ./models/my-model.gguf
  size: auto            # small: it only answers, welcomes and reacts; capable: also joins talk; auto: by the model
  # Higher gives more varied and less reliable wording. From 0 to 2.
  # temperature: 0.7
  timeout: 60s          # higher: waits longer for the model before giving up
  context_tokens: 4096  # higher: allows longer prompts; keep it within the model's context
  concurrency: 4        # higher: more calls to an endpoint at once, up to 256; the built-in model takes one
  vision: false         # true: attached pictures are passed to the endpoint's model
  tools: true           # false: the endpoint's model is offered no tools, which saves tokens (docs/tools.md)
  parameters: {}        # sent with every request as written, like {top_p: 0.9, reasoning_effort: low}
  # Endpoints to use, in this order, while the model above is down. Each takes the keys above, and inherits none.
  fallback:
  #   - base_url: https://openrouter.ai/api/v1
  #     model: qwen/qwen3-8b
  #     api_key_env: FALLBACK_API_KEY

# Programs or addresses that give an endpoint's model more tools, such as web search (docs/tools.md).
mcp_servers:
#   time:
#     command: mcp-server-time
#     args: [--local-timezone, Europe/Berlin]
#     env: {LOG_LEVEL: info, TIME_KEY: "${TIME_KEY}"}   # ${NAME} comes from .env, where secrets go
#     tools: [get_current_time, convert_time]
#   web:
#     url: https://search.example.com/mcp
#     token_env: SEARCH_TOKEN
#     headers: {X-Api-Key: "${SEARCH_KEY}"}
#     tools: [search, read_page]
#     read_only: true         # none of these changes anything, so one's result may lead to the next
#     timeout: 15s

# Hard caps on the model for each UTC day (docs/guide/cost.md). Unprompted talk stops at 70% of any of them, summaries at 85%
# and replies at 100%. 0 allows nothing. A server can set the two per_server keys again.
spending:
  calls_per_day: 5000               # higher: more requests to the model in all, retries included
  tokens_per_day: 6000000           # higher: more tokens in all, read and written; this one bounds the bill
  calls_per_server_day: 2000        # higher: one server may make more of those calls
  tokens_per_server_day: 3000000    # higher: the same for tokens
  dm_calls_per_day: 2000            # higher: all DMs together may make more of them
  dm_tokens_per_day: 2500000        # higher: the same for tokens
  dm_calls_per_member_day: 400      # higher: one member's DMs may make more of them
  dm_tokens_per_member_day: 500000  # higher: the same for tokens
  member_share: 0.1                 # higher: one member may use up more of a server's two caps

# One entry for each Discord bot account. A change to anything here but mood needs a restart.
personas:
  - preset: juno              # a file in personas/
    token_env: DISCORD_TOKEN  # the name of the variable that holds its token
    mood: neutral             # its resting mood, a file in moods/

# When it wants to speak. Raising any of these but patience and familiar makes it quieter or slower.
thresholds:
  momentum: 0.6      # higher: needs livelier talk to join; momentum must pass this x (2 - energy), at most 0.96
  cooldown: 5m       # higher: more time since it last spoke before an unprompted message
  join_messages: 5   # higher: more messages before the most outgoing moods join
  silence: 20m       # higher: a longer quiet before the most outgoing moods break it
  shyness: 8         # higher: reserved moods need more of both; a shy one needs this many times as much
  fomo_factor: 1.5   # higher: more of a slow talk passes before it speaks, as a multiple of the count to join
  pause: 55s         # higher: waits for a longer gap in the talk; the gap shrinks in fast rooms and as it waits
  pair_pause: 3m     # higher: the same, where only one or two people are talking
  patience: 10m      # higher: a wish to join lasts longer before it is dropped
  reply_pause: 1.5s  # higher: waits longer for the rest of a run of messages before answering
  busy_delay: 1m     # higher: a first answer comes later while its schedule has it busy
  away: 4h           # higher: a member must be offline for longer to count as coming back
  familiar: 7d       # higher: engages members who last talked with it longer ago

# How much it may say. Raising any of these but opener_spacing allows more.
limits:
  unprompted_per_day: 20         # higher: more in a channel in any 24 hours; a hard cap on all personas together
  unprompted_per_server_day: 60  # higher: the same for a whole server
  unprompted_per_hour: 4         # higher: a faster pace in a channel; this is neutral's, and moods scale it
  share_of_talk: 0.04            # higher: each message by a person earns it more; neutral's, and moods scale it
  allowance: 3                   # higher: a channel starts with more messages, and can save up more
  openers_per_server_day: 4      # higher: breaks more silences across a server
  opener_spacing: 45m            # higher: more time between those, across a server
  engage_server_size: 100        # higher: larger servers count as small; on large ones members opt in to be engaged
  replies_per_member_minute: 6   # higher: answers one member more often in a minute
  replies_per_member_hour: 60    # higher: answers one member more often in an hour

# What it may do unprompted in an active channel. false switches one off.
actions:
  join: true           # join lively talk
  fomo: true           # speak at a lull in slow talk that has gone on without it
  welcome: true        # return a newcomer's hello that nobody has returned
  cheer: true          # mark a good line: congratulate on good news, or react with an emoji
  answer: true         # answer a question to the room that is still open after 5 to 10 minutes
  engage: true         # greet a familiar member who comes back, starts a game or sets a status
  break_silence: true  # pick up a thread in a room that has gone quiet
  share: true          # post a fitting item from `feeds` in a quiet room, when curious
  check_in: true       # text a member first, if they asked for that with /friend

# Each unprompted message that nobody answers doubles its wait.
backoff:
  policy: until_morning   # until_morning also starts afresh at the next waking hour; until_answered does not
  stop_after: 3           # higher: more unanswered messages in a row before it stops
  live_answer_time: 10m   # higher: people have longer to answer a message in live talk
  opener_answer_time: 1h  # higher: people have longer to answer an opener
  hint: 2h                # higher: backs off for longer when told "not now" or its message is deleted

writing:
  house_rules: []          # sentences for the model to follow, like ["No spoilers.", "Send bug reports to #help."]
  blocklist: []            # a draft with one of these words or phrases is not sent; adds to the built-in list
  builtin_blocklist: true  # false leaves only your own list
  context_messages: 100    # lower: the model sees less of the chat, which costs fewer tokens

ignore:
  members: []  # ids of members to ignore
  roles: []    # ids of roles whose members to ignore

# Summaries of finished conversations, in active channels and DMs.
memory:
  enabled: true  # false: it writes none, and recalls only what members asked it to keep
  after: 15m     # higher: a longer quiet before a conversation counts as finished
  keep: 90d      # higher: remembers for longer

character:
  drift: true             # false: its mood stays at the resting one unless /mood pins another
  drift_to_aloof: false   # true: drift may reach a mood that leaves people on read, such as annoyed
  follow_schedule: false  # true: in servers too, it is slow and starts nothing while its persona's schedule is busy

# Metrics, health and the log; see docs/guide/monitoring.md. Needs a restart.
monitoring:
  # With a port, it serves /health and Prometheus's /metrics there.
  # port: 9464
  host: 127.0.0.1  # 0.0.0.0: other machines can read them too, with no password
  verbose: false   # true: the log also says each time it kept quiet, and why

allowed_servers: []  # ids of the only servers to work in; empty allows all

# A server, and a channel, thread, forum or category in it, can set again any key above except those for the whole bot
# (data_dir, privacy_url, contact, llm, monitoring, personas, allowed_servers). Of spending, a server can set the two
# per_server keys, and a channel none. A list adds to the one above it.
# To copy an id, switch on Developer Mode in Discord and right-click the server or channel.
servers:
  # "123456789012345678":
  #   timezone: America/New_York
  #   channels:
  #     "234567890123456789":
  #       mode: active
  #       thresholds: {cooldown: 15m}
