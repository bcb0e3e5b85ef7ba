"""What looks wrong in the rows and columns that were read."""

# A report lists these among its doubts. They are part of its JSON, so never rename one.
DOUBT_CODES = (
    "pooled_groups",
    "repeated_cases",
    "unused_weights",
    "maybe_no_model",
    "label_is_cut",
    "confidence_scores",
)
# A report prints these under its first line, as they change what its figures are about.
HEADLINE_CODES = ("rebuilt_score", "combined_logits", "same_model", "possible_models")
# A page may be sent to others, so it leaves these out.
PRIVATE_CODES = ("unused_columns", "unused_sheets", "pooled_groups")
