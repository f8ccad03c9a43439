"""Times Bondline beside its peers, one thread each. Each part writes a section of docs/speed.md."""
