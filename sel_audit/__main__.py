import sys

from sel_audit.cli import main

sys.exit(main())
