from preau.ui import heading
from preau.ui.workshop import set_editor

heading.show("sets")
set_editor.show()
