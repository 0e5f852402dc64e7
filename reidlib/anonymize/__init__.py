"""Recipes: steps that turn RAW into a release."""
