"""What runs in the learner's browser beside course/. A site holds it as the package `in_browser`."""
