"""What the server gives to tablets, outside Streamlit."""
