"""The Flask app: thin views over the service layer."""
