package health

import "github.com/prometheus/client_golang/prometheus"

const prefix = "rondo_worker_"

// A collector reads the state once for a scrape, so that its metrics agree.
type collector func() State

// Describe names no metric, so the registry does not read the state before the first scrape.
func (collector) Describe(chan<- *prometheus.Desc) {}

func (read collector) Collect(out chan<- prometheus.Metric) {
	add := func(name, help string, kind prometheus.ValueType, value float64, labels prometheus.Labels) {
		desc := prometheus.NewDesc(prefix+name, help, nil, labels)
		metric, err := prometheus.NewConstMetric(desc, kind, value)
		if err != nil {
			metric = prometheus.NewInvalidMetric(desc, err)
		}
		out <- metric
	}
	flag := func(name, help string, on bool) {
		value := 0.0
		if on {
			value = 1
		}
		add(name, help, prometheus.GaugeValue, value, nil)
	}
	total := func(name, help string, value float64) { add(name+"_total", help, prometheus.CounterValue, value, nil) }

	s := read()
	add("build_info", "The build of the program, as a label.", prometheus.GaugeValue, 1, prometheus.Labels{"build": s.Build})
	flag("connected", "Whether the worker reaches Temporal.", s.Connected)
	flag("draining", "Whether the worker is finishing its work before it exits.", s.Draining)
	flag("busy", "Whether the worker has a job.", s.Busy)
	total("jobs", "Jobs that the worker has taken part in.", float64(s.Jobs))
	total("tasks", "Tasks that the worker has run.", float64(s.Tasks))
	total("rounds", "Rounds of loops that the worker has run.", float64(s.Rounds))
	total("sent_bytes", "Bytes sent to other workers.", float64(s.SentBytes))
	total("received_bytes", "Bytes received from other workers.", float64(s.ReceivedBytes))
	total("busy_seconds", "Time spent at work.", s.BusySeconds)
}
