//go:build !windows

package output

func asEPIPE(err error) error { return err }
