name: Juno
