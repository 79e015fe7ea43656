"""Parts of speech. `tag_words` tags words that are already cut, and the component fills the layer `pos`."""

from spanwise.tags.tagger import tag_words

__all__ = ["tag_words"]
