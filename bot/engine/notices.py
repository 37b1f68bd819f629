"""The few fixed things it says without a model."""

JOINED = (
    "Hi, I'm {name}, an AI chat bot. I answer when you talk to me, and chime in by myself only where an admin allows "
    "it with `/setup`. `/why` explains what I do, and `/me` shows and erases what I keep about you."
)
ACTIVE = "Hi, I'm {name}, an AI chat bot. I'll chime in here now and then. `/why` explains my timing."
MODEL_DOWN = "Sorry, I can't think right now. Try me again in a little while."
MODEL_DOWN_EMOJI = "😵‍💫"
HINT_TAKEN_EMOJI = "👍"
NOTHING_TO_SAY_EMOJI = "👀"
