"""Audits dice fights in chat logs and forum threads."""
