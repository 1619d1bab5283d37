"""Everything that a player can do, as functions of the Player. Both views call these.

    practice     games against the board
    rounds       rows of a game that is played elsewhere
    advice       what the solver says of a round
    coaching     hints, the words left, and the review
    record       the history
    progress     reviews of the latest games
    marks        what those add up to
    settings

An action works on a draft of the state, and puts that in place as its last step. So one that fails,
runs out of memory or is interrupted changes nothing.

The solver and the coach are imported where they are used, so that a start does not wait for code
that it does not need, and a short heap can drop it again.
"""
