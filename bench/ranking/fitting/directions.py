"""What is known of the features before any case is seen."""

# The features that speak against a method.
AGAINST = {
    "hasLargerOverload", "hasNoBody", "isBystanderFrame", "isInExceptionClass", "isInitializer",
    "isSideCode", "isTrivial", "linesPastLong", "methodsInFile",
}

# The features of which common sense says nothing.
EITHER_WAY = {
    "bestChance", "bestFileChance", "hasHistory", "reportCode", "reportFrames", "reportNamedClasses",
    "reportNamedMethods", "reportProse", "reportsNull",
    "classAsPlainWord", "hasDoc", "isConstructor", "isInNestedClass", "isPrivate", "isPublic",
    "isStatic", "literals", "namesakes", "parameters", "termsInFile", "throws", "usersOfClass",
}

# The least that some evidence must count, in log-odds. People paste a bare trace, a log line or a recent JDK's message
# into an editor, but a tracker's reports have too few of those to learn from.
LEAST_WEIGHTS = {
    "bareMessage": 3,
    "bareTraceNearness": 4.5,
    "behindNull": 2,
    "isBystanderFrame": -1.5,
    "isRecursing": 2,
    "isSideCode": -1.5,
    "pointedAt": 2,
}

# The training cases list only methods and constructors as faulty, so the fit takes any other place for hopeless.
GIVEN_WEIGHTS = {"isInitializer": -1.2}


def direction_of(feature: str) -> int:
    """The way in which a feature may move the score, or 0 for either. A fit would otherwise cancel one match with another."""
    return 0 if feature in EITHER_WAY else -1 if feature in AGAINST else 1
