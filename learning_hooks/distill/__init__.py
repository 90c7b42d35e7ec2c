"""The evidence in a conversation, from which an agent writes its lessons. No model is called."""
