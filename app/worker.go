package app

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/internal/flagvalue"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/layout"
	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/runtime/cluster"
)

func workerCommand(program string) Command {
	w := seam.Of(cluster.Config{}).NewWorker()
	var secretFile string
	return Command{
		Usage:   "worker",
		Summary: "Work for a cluster, until SIGTERM or Ctrl-C",
		Help: `It runs the jobs of this very program file, one at a time, and hands over its work
before it exits. --threads and --memory are the most that a job gets. An address
that is not loopback needs TLS and a secret, or --insecure.`,
		Examples: fmt.Sprintf(`  %[1]s worker --cluster 127.0.0.1:7233 --store file:///shared/rondo
  %[1]s worker --cluster temporal:7233 --store s3://jobs --listen 10.0.0.5 \
    --tls-cert worker.pem --tls-key worker.key --tls-ca ca.pem --secret-file secret`, program),
		Flags: func(flags *pflag.FlagSet) {
			addServerFlags(flags, &w.Config)
			flags.StringVar(&w.Name, "name", "", "appear under this `NAME` (default the machine's, and the process id)")
			flags.StringVar(&w.Listen, "listen", "127.0.0.1", "serve other workers on this `HOST[:PORT]`")
			flags.StringVar(&w.Advertise, "advertise", "", "tell other workers to call this `HOST[:PORT]` (default that of --listen)")
			flags.StringVar(&w.Health, "health", "127.0.0.1:0", "serve /healthz, /readyz and /metrics on this `HOST:PORT`")
			flags.StringVar(&w.Security.CertFile, "tls-cert", "", "show other workers the certificate in this PEM `FILE`")
			flags.StringVar(&w.Security.KeyFile, "tls-key", "", "the PEM `FILE` with that certificate's key")
			flags.StringVar(&w.Security.CAFile, "tls-ca", "", "trust the workers that the authority in this PEM `FILE` has signed")
			flags.StringVar(&secretFile, "secret-file", "", "the `FILE` with the secret that all workers share (default RONDO_SECRET)")
			flags.BoolVar(&w.Security.Insecure, "insecure", false, "allow any address without TLS or a secret")
			flags.Var(flagvalue.Size(&w.Memory), "memory", "keep each job within this `SIZE`, such as 8GiB (default what the machine allows)")
			flags.StringVar(&w.Temp, "temp", "", "put temporary files in this `DIR` (default the system's)")
			flags.StringVar(&w.Site, "site", "", "work in the site of this `NAME`, for jobs with --sites")
			flags.BoolVar(&w.ServeOnly, "serve-only", false, "hand out the site's input, and compute nothing")
			flags.StringArrayVar(&w.Offers, "offer", nil, "let the site's inputs lie only in this `DIR` or the store; may be repeated (default anywhere)")
		},
		Run: func(ctx context.Context, call *Call) error {
			switch {
			case len(call.Args) > 0:
				return Usagef("a worker takes only flags, but %s is given", input.Quote(call.Args[0]))
			case w.Store == "":
				return Usagef("give --store: a folder or a bucket that all workers and submitters reach")
			case w.Site == "" && (w.ServeOnly || w.Offers != nil):
				return Usagef("--serve-only and --offer need --site NAME")
			case call.Given("site") && layout.CheckName(w.Site) != nil:
				return Usagef("--site: %w", layout.CheckName(w.Site))
			case call.Given("memory") && w.Memory < leastMemory:
				return tooLittleMemory(call.Flag("memory"))
			}
			w.Threads, w.Security.Secret = call.threads, os.Getenv("RONDO_SECRET")
			if secretFile != "" {
				secret, err := os.ReadFile(secretFile)
				if err != nil {
					return fmt.Errorf("--secret-file: %w", err)
				}
				w.Security.Secret = string(secret)
			}
			w.Security.Secret = strings.TrimSpace(w.Security.Secret)
			if err := w.Check(); err != nil {
				return Usagef("%w", err)
			}
			if err := prepareTemp(w.Temp); err != nil {
				return err
			}
			options := &slog.HandlerOptions{}
			if call.quiet {
				options.Level = slog.LevelWarn
			}
			return w.Run(ctx, slog.New(slog.NewTextHandler(os.Stderr, options)))
		},
	}
}

func addServerFlags(flags *pflag.FlagSet, config *cluster.Config) {
	flags.StringVar(&config.Address, "cluster", cmp.Or(os.Getenv("TEMPORAL_ADDRESS"), "127.0.0.1:7233"), "the Temporal server is at this `HOST:PORT`")
	addStoreFlags(flags, config)
}
