"""Lists the nicknames that callers give the numbers 1 to 90, in our own wording."""

NICKNAMES = (
    "First of the night", "One little duck", "Cup of tea", "Knock at the door", "High five",
    "Half a dozen", "Lucky for some", "Garden gate", "Cloud nine", "Big fat hen", "Legs eleven",
    "A round dozen", "Unlucky for some", "Valentine’s Day", "Rugby team", "Sweet sixteen",
    "Dancing queen", "Old enough to vote", "Last of the teens", "One score", "Key of the door",
    "Two little ducks", "Thee and me", "Two dozen", "Silver wedding", "A to Z", "Duck on a crutch",
    "Four weeks’ wait", "Rise and shine", "Pearl wedding", "Get up and run", "Buckle my shoe",
    "All the threes", "Ask for more", "Jump and jive", "Three dozen", "A touch of heaven",
    "Christmas cake", "Up the steps", "Life begins", "Time for fun", "The answer to everything",
    "Climb a tree", "All the fours", "Halfway there", "Up to tricks", "Four and seven",
    "Four dozen", "Seven sevens", "Half a century", "Just begun", "Pack of cards", "Busy bee",
    "Sweep the floor", "Snakes alive", "Pick up sticks", "All the beans", "Make them wait",
    "Seaside line", "Five dozen", "Baker’s bun", "Tickety-boo", "Tickle my knee",
    "Chessboard squares", "Time to retire", "Clickety-click", "Stairway to heaven",
    "Saving up a plate", "Either way up", "Three score and ten", "Bang on the drum", "Six dozen",
    "Queen bee", "Shut the door", "Strive and thrive", "Trombones", "Lucky pair", "Old gramophone",
    "One more time", "Around the world", "Stop and run", "Straight on through", "Time for tea",
    "Seven dozen", "Staying alive", "Between the sticks", "Sunshine in Devon", "Two snowmen",
    "Nearly there", "Top of the shop",
)  # fmt: skip
