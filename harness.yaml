# The settings of this repository's own routines.
game: design/games/combo
offline: true
