// Package command holds rondo's commands, a file each.
package command

import (
	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/internal/seam"
)

// tableOutput is -o for a command whose result is always a table.
var tableOutput = seam.Of(new(app.Call)).TableOutput()

// Root returns the rondo command.
func Root() app.Command {
	return app.Command{
		Usage:   "rondo",
		Summary: "Rondo runs jobs that repeat in rounds, such as PageRank",
		Help:    "Exit codes: 0 done, 1 bad input or a failure, 2 wrong usage, 3 not converged, 130 interrupted.",
		Examples: `  rondo generate rmat --scale 12 -o edges.tsv
  rondo pagerank edges.tsv --top 10`,
		Commands: []app.Command{
			pageRankCommand(),
			explainCommand(),
			whatIfCommand(),
			suggestCommand(),
			diffCommand(),
			bfsCommand(),
			ssspCommand(),
			wccCommand(),
			sccCommand(),
			cdlpCommand(),
			lccCommand(),
			hitsCommand(),
			harmonicCommand(),
			kMeansCommand(),
			infoCommand(),
			convertCommand(),
			linksCommand(),
			tableCommand(),
			wordCountCommand(),
			sortCommand(),
			grepCommand(),
			urlCountCommand(),
			indexCommand(),
			generateCommand(),
			datasetsCommand(),
			clusterCommand(),
			benchCommand(),
			versionCommand(),
		},
	}
}
