"""What the server gives to boards and tablets, outside Streamlit. It names no activity."""
