package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"

	"github.com/rondo/rondo/app"
)

func versionCommand() app.Command {
	return app.Command{
		Usage:    "version",
		Summary:  "Show the version, and the compiler and platform of this build",
		Help:     "A build of a commit that has no tag shows the commit's date and hash, and +dirty if\nfiles were changed. One that was made without git shows (devel).",
		Examples: "  rondo version",
		Run: func(ctx context.Context, call *app.Call) error {
			build, ok := debug.ReadBuildInfo()
			if len(call.Args) > 0 {
				return app.Usagef("version takes no arguments")
			} else if !ok {
				return errors.New("this build has no record of its version")
			}
			return call.Write(ctx, func(w io.Writer) error {
				_, err := fmt.Fprintf(w, "rondo version %s %s %s/%s\n", build.Main.Version, build.GoVersion, runtime.GOOS, runtime.GOARCH)
				return err
			})
		},
	}
}
