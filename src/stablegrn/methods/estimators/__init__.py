"""The methods that are also offered as scikit-learn estimators."""
