// Opened at /replay, Streamlit first looks for its server under /replay/, and logs two errors. This spares it the search.
window.__streamlit = { BACKEND_BASE_URL: new URL(".", location.href).href };
