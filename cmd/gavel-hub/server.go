package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"golang.org/x/crypto/bcrypt"

	"gavel/tracker/event"
	"gavel/ui/web"
)

// checkEvery is how often the server's store is looked at.
const checkEvery = time.Second

// ownServer is the NATS server that the hub embeds. One failed write stops a NATS server's store for good, so this
// one is started again, at the same address, as soon as the disk takes writes.
type ownServer struct {
	hub   *event.Hub
	log   *slog.Logger
	store *store
	// secure is nil without TLS.
	secure *tls.Config
	host   string
	port   int
	// address is where the server listens.
	address *net.TCPAddr

	current  atomic.Pointer[server.Server]
	cancel   func()
	watching sync.WaitGroup
}

// startServer admits only the hub and its tables. secure may be nil.
func startServer(address, dir string, hub *event.Hub, secure *tls.Config, log *slog.Logger) (*ownServer, error) {
	address = cmp.Or(address, strconv.Itoa(server.DEFAULT_PORT))
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	host, portText, _ := net.SplitHostPort(address)
	port, err := strconv.ParseUint(portText, 10, 16)
	if err != nil {
		return nil, errors.New("--nats-listen takes a port up to 65535, as in :4222, " +
			"or one of this machine's addresses with it, as in 127.0.0.1:4222")
	}
	s := &ownServer{
		hub: hub, log: log, store: &store{dir: dir}, secure: secure,
		host: host, port: cmp.Or(int(port), server.RANDOM_PORT),
	}
	if err := s.start(); err != nil {
		return nil, fmt.Errorf("the hub's NATS server cannot start with --nats-listen %s: %w", address, err)
	}
	s.address = s.current.Load().Addr().(*net.TCPAddr)
	s.port = s.address.Port
	hub.ReportFault(s.store.checkRoom())
	ctx, cancel := context.WithCancel(context.Background())
	s.cancel = cancel
	s.watching.Go(func() { s.watch(ctx) })
	return s, nil
}

func (s *ownServer) options() (*server.Options, error) {
	options := &server.Options{}
	if err := options.ProcessConfigString(s.hub.ServerConfig()); err != nil {
		return nil, err
	}
	for _, user := range options.Users {
		// The store has a folder for each account, and the hub's has always been the default one.
		if user.Permissions == nil {
			user.Account.Name = server.DEFAULT_GLOBAL_ACCOUNT
		}
		// The server warns of a password that is not hashed. These are long and random, so the least cost will do.
		hash, err := bcrypt.GenerateFromPassword([]byte(user.Password), bcrypt.MinCost)
		if err != nil {
			return nil, err
		}
		user.Password = string(hash)
	}
	options.ServerName, options.Host, options.Port = "gavel-hub", s.host, s.port
	options.JetStream, options.StoreDir, options.NoSigs = true, s.store.dir, true
	// A table counts a result as delivered once the server has answered.
	options.SyncAlways = true
	// By default the server refuses a bucket unless the disk has room for the most that it could ever hold.
	options.JetStreamMaxStore = 1 << 40
	// A table that drops off the network never closes its connection.
	options.MaxConn, options.PingInterval = 2000, 20*time.Second
	if s.secure != nil {
		options.TLSConfig, options.TLSTimeout = s.secure.Clone(), 10
	}
	return options, nil
}

func (s *ownServer) start() error {
	options, err := s.options()
	if err != nil {
		return err
	}
	next, err := server.NewServer(options)
	if err != nil {
		return err
	}
	logger := &serverLog{log: s.log, hub: s.hub, fatal: make(chan error, 1)}
	logger.recovering.Store(s.store.wasLeftOpen())
	logger.starting.Store(true)
	next.SetLogger(logger, false, false)
	next.Start()
	for !next.ReadyForConnections(100*time.Millisecond) || len(logger.fatal) > 0 {
		select {
		case err := <-logger.fatal:
			shutDown(next)
			return err
		default:
		}
	}
	logger.starting.Store(false)
	logger.recovering.Store(false)
	s.store.markOpen()
	s.current.Store(next)
	return nil
}

// watch shows how the store stands on the wall, and restarts a server whose store has failed.
func (s *ownServer) watch(ctx context.Context) {
	tick := time.NewTicker(checkEvery)
	defer tick.Stop()
	var failure error
	for {
		select {
		case <-tick.C:
		case <-ctx.Done():
			return
		}
		if failure == nil {
			failure = s.store.check(s.current.Load())
		}
		if failure == nil {
			s.hub.ReportFault(s.store.checkRoom())
			continue
		}
		if err := s.restart(); err != nil {
			s.hub.ReportFault(fmt.Errorf("results cannot be stored, and wait at their tables: %w", err))
			continue
		}
		s.hub.ReportDamage(fmt.Sprintf("The hub's storage failed, and has been started again: %v.", failure))
		s.hub.ReportFault(s.store.checkRoom())
		failure = nil
	}
}

func (s *ownServer) restart() error {
	shutDown(s.current.Load())
	if err := s.store.tryWriting(); err != nil {
		return err
	}
	return s.start()
}

// InProcessConn connects the hub to whichever server is running.
func (s *ownServer) InProcessConn() (net.Conn, error) {
	current := s.current.Load()
	if !current.Running() {
		return nil, errors.New("it waits for the disk")
	}
	return current.InProcessConn()
}

func (s *ownServer) stop() {
	s.cancel()
	s.watching.Wait()
	current := s.current.Load()
	sound := s.store.check(current) == nil
	shutDown(current)
	if sound {
		s.store.markClosed()
	}
}

func shutDown(s *server.Server) {
	s.Shutdown()
	s.WaitForShutdown()
}

func (s *ownServer) urls() (urls []string) {
	scheme := "nats"
	if s.secure != nil {
		scheme = "tls"
	}
	for _, address := range web.Reachable(s.address.AddrPort()) {
		urls = append(urls, fmt.Sprintf("%s://%s", scheme, address))
	}
	return urls
}
