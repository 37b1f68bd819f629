"""Language models, built in or at an endpoint. The rest of the bot reaches them through `bot.llm.door`."""
