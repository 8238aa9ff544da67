package health

import (
	"fmt"
	"net/http"
)

// writeMetrics writes Prometheus's text format. Its client library would slow the start of every command.
func writeMetrics(w http.ResponseWriter, s State) {
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	add := func(name, kind, help, labels string, value any) {
		fmt.Fprintf(w, "# HELP %[1]s %[2]s\n# TYPE %[1]s %[3]s\n%[1]s%[4]s %[5]v\n", "rondo_worker_"+name, help, kind, labels, value)
	}
	flag := func(name, help string, on bool) {
		value := 0
		if on {
			value = 1
		}
		add(name, "gauge", help, "", value)
	}
	total := func(name, help string, value any) { add(name+"_total", "counter", help, "", value) }

	add("build_info", "gauge", "The build of the program, as a label.", fmt.Sprintf("{build=%q}", s.Build), 1)
	flag("connected", "Whether the worker reaches Temporal.", s.Connected)
	flag("draining", "Whether the worker is finishing its work before it exits.", s.Draining)
	flag("busy", "Whether the worker has a job.", s.Busy)
	total("jobs", "Jobs that the worker has taken part in.", s.Jobs)
	total("tasks", "Tasks that the worker has run.", s.Tasks)
	total("rounds", "Rounds of loops that the worker has run.", s.Rounds)
	total("sent_bytes", "Bytes sent to other workers.", s.SentBytes)
	total("received_bytes", "Bytes received from other workers.", s.ReceivedBytes)
	total("busy_seconds", "Time spent at work.", s.BusySeconds)
}
