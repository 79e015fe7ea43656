"""Keywords: the candidate phrases of a text, their ranking, and the document frequencies that it rests on."""
