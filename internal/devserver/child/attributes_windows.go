package child

import "syscall"

// Ctrl-C does reach the child here, since there is no SIGTERM to send in its place.
func attributes() *syscall.SysProcAttr { return nil }
