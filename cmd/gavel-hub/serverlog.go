package main

import (
	"fmt"
	"log/slog"
	"strings"
	"sync/atomic"

	"gavel/tracker/event"
)

// The NATS server tags its log's lines by where they come from.
const (
	connectionTag = " - cid:"
	storeTag      = "Filestore ["
)

// serverLog passes on the NATS server's own troubles, and puts those of its store on the wall. The troubles
// of one connection, such as a wrong code, are told at the table, which tries again every second.
type serverLog struct {
	log   *slog.Logger
	hub   *event.Hub
	fatal chan error
	// starting is set while the server reads its store. If the last run was cut off, recovering is too: the store's
	// index is then out of date as a matter of course, and it is left to the hub to tell whether anything is lost.
	starting, recovering atomic.Bool
}

func (*serverLog) Noticef(string, ...any) {}
func (*serverLog) Debugf(string, ...any)  {}
func (*serverLog) Tracef(string, ...any)  {}

func (l *serverLog) Warnf(format string, v ...any)  { l.report(l.log.Warn, fmt.Sprintf(format, v...)) }
func (l *serverLog) Errorf(format string, v ...any) { l.report(l.log.Error, fmt.Sprintf(format, v...)) }

func (l *serverLog) Fatalf(format string, v ...any) {
	select {
	case l.fatal <- fmt.Errorf(format, v...):
	default:
		l.Errorf(format, v...)
	}
}

func (l *serverLog) report(log func(string, ...any), line string) {
	if strings.Contains(line, connectionTag) {
		return
	}
	log("NATS: " + strings.TrimSpace(line))
	if !l.recovering.Load() && (l.starting.Load() || strings.HasPrefix(line, storeTag)) {
		l.hub.ReportDamage("The NATS server found a fault in the hub's storage. The hub's own output has the details.")
	}
}
