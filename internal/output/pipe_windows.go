package output

import (
	"errors"
	"syscall"

	"golang.org/x/sys/windows"
)

// asEPIPE gives a pipe that its reader has closed the error that it has on other systems.
func asEPIPE(err error) error {
	if errors.Is(err, windows.ERROR_NO_DATA) || errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_PIPE_NOT_CONNECTED) {
		return syscall.EPIPE
	}
	return err
}
