"""The collection of learnings and its index, the search by words, similarity and the back ends."""
