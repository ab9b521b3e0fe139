"""What is known of the features before any case is seen."""

# The features that speak against a method.
AGAINST = {
    "hasLargerOverload", "hasNoBody", "isBystanderFrame", "isDeprecated", "isInExceptionClass", "isInitializer",
    "isInSettingsClass", "isSideCode", "isTrivial", "linesPastLong", "methodsInFile",
}

# The features of which common sense says nothing.
EITHER_WAY = {
    "catches", "classAsPlainWord", "hasDoc", "isConstructor", "isInNestedClass", "isOverride", "isPrivate", "isPublic",
    "isRead", "isStatic", "literals", "namesakes", "parameters", "termsInFile", "throws", "usersOfClass", "usersOfName",
}

# The least that some evidence must count, in log-odds. People paste a bare trace, a log line or a recent JDK's message
# into an editor, but a tracker's reports have too few of those to learn from.
LEAST_WEIGHTS = {
    "bareTraceNearness": 4.5,
    "behindNull": 2,
    "isBystanderFrame": -1.5,
    "messageWithoutTrace": 2,
    "pointedAt": 2,
}


def direction_of(feature: str) -> int:
    """The sign that a feature's own weight must have, or 0. A fit would otherwise cancel one match with another."""
    return 0 if feature in EITHER_WAY else -1 if feature in AGAINST else 1
