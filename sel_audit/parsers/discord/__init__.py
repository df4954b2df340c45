"""Discord: DiscordChatExporter's four formats, and a copy from the client.

A format cuts its text into `record.Sent`s; `channel` then settles who said and who rolled what.
"""
