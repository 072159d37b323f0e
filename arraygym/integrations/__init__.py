"""Adapters to environments and trainers. Nothing that grades imports from here."""
