//go:build !linux

package process

// ShedCode does nothing here.
func ShedCode() {}
