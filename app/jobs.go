package app

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/runtime/cluster"
)

func jobsCommand(program string) Command {
	command := func(usage, summary, help string, uses Feature, do func(context.Context, *Call, *cluster.Client) error) Command {
		var config cluster.Config
		name, _, takesID := strings.Cut(usage, " ")
		return Command{
			Usage: usage, Summary: summary, Help: help, Uses: uses,
			Examples: fmt.Sprintf("  %s jobs %s --cluster 127.0.0.1:7233", program, strings.Replace(usage, "ID", "20261228-093000-k3x7qa", 1)),
			Flags:    func(flags *pflag.FlagSet) { addServerFlags(flags, &config) },
			Run: func(ctx context.Context, call *Call) error {
				if takesID && len(call.Args) != 1 {
					return Usagef("give one job's id, which 'jobs list' shows")
				} else if !takesID && len(call.Args) > 0 {
					return Usagef("%s takes only flags", name)
				}
				client, err := cluster.Dial(ctx, config)
				if err != nil {
					return err
				}
				defer client.Close()
				call.cluster.config = config
				return do(ctx, call, client)
			},
		}
	}
	return Command{
		Usage:    "jobs",
		Summary:  "List, follow and cancel a cluster's jobs",
		Examples: fmt.Sprintf("  %s jobs list --cluster 127.0.0.1:7233", program),
		Commands: []Command{
			command("list", "List the jobs that the server remembers, the latest first", "", Output|tableOutput, listJobs),
			command("status ID", "Show how far a job has come, and on which workers", "", Output|tableOutput, showJob),
			command("wait ID", "Follow a job, write its outputs, and exit as it does", "Ctrl-C leaves the job running.", 0,
				func(ctx context.Context, call *Call, client *cluster.Client) error {
					return call.await(ctx, client, call.Args[0])
				}),
			command("cancel ID", "End a job, and remove its data from the store", "A result that no one has fetched goes too.", 0,
				func(ctx context.Context, call *Call, client *cluster.Client) error {
					return client.Cancel(ctx, call.Args[0])
				}),
		},
	}
}

func factsOf(s cluster.Status) [][2]string {
	end := s.Ended
	if end.IsZero() {
		end = time.Now()
	}
	return [][2]string{
		{"id", s.ID}, {"state", s.State}, {"command", s.Command}, {"started", s.Started.UTC().Format(time.RFC3339)},
		{"seconds", fmt.Sprintf("%.0f", max(0, end.Sub(s.Started).Seconds()))}, {"submitter", s.Submitter},
	}
}

func listJobs(ctx context.Context, call *Call, client *cluster.Client) error {
	jobs, err := client.List(ctx)
	if err != nil {
		return err
	}
	var columns []table.Column
	for _, fact := range factsOf(cluster.Status{}) {
		columns = append(columns, table.Column{Name: fact[0], Kind: table.Text})
	}
	return call.WriteTable(ctx, columns, func(rows *table.Rows) (err error) {
		for i := 0; i < len(jobs) && err == nil; i++ {
			for _, fact := range factsOf(jobs[i]) {
				rows.Text([]byte(fact[1]))
			}
			err = rows.End()
		}
		return err
	})
}

func showJob(ctx context.Context, call *Call, client *cluster.Client) error {
	s, err := client.Status(ctx, call.Args[0])
	if err != nil {
		return err
	}
	facts := append(factsOf(s), [2]string{"store", s.Store}, [2]string{"build", s.Build})
	if s.Step != "" {
		facts = append(facts, [2]string{"progress", strings.TrimSpace(fmt.Sprintf("%s %.0f%%  %s", s.Step, 100*s.Done, s.Note))})
	}
	for _, worker := range s.Workers {
		facts = append(facts, [2]string{"worker", worker})
	}
	for _, notice := range s.Notices {
		facts = append(facts, [2]string{"notice", notice})
	}
	return call.WriteTable(ctx, []table.Column{{Name: "name", Kind: table.Text}, {Name: "value", Kind: table.Text}}, func(rows *table.Rows) (err error) {
		for i := 0; i < len(facts) && err == nil; i++ {
			rows.Text([]byte(facts[i][0]))
			rows.Text([]byte(facts[i][1]))
			err = rows.End()
		}
		return err
	})
}
