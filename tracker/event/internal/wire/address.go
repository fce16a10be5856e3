package wire

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"

	"gavel/tracker/words"
)

var errAddress = errors.New("the address should be a name or a number, such as 192.168.1.20 or nats://hub.local:4222")

// ParseServers reads addresses that are parted by commas, and fills in what they leave out.
func ParseServers(list string) (servers []*url.URL, err error) {
	for typed := range strings.SplitSeq(list, ",") {
		typed = strings.TrimSpace(typed)
		if !strings.Contains(typed, "://") {
			typed = "nats://" + typed
		}
		server, err := url.Parse(typed)
		if err != nil || server.Hostname() == "" {
			return nil, errAddress
		}
		if server.Scheme != "nats" && server.Scheme != "tls" {
			return nil, fmt.Errorf(
				"the address begins with %s://, and should be the nats:// or tls:// one that tables join",
				words.Clip(server.Scheme))
		}
		port := cmp.Or(server.Port(), "4222")
		if n, err := strconv.ParseUint(port, 10, 16); err != nil || n == 0 {
			return nil, fmt.Errorf("the address has the port %s, and ports go from 1 to 65535", words.Clip(port))
		}
		host := net.JoinHostPort(server.Hostname(), port)
		servers = append(servers, &url.URL{Scheme: server.Scheme, User: server.User, Host: host})
	}
	return servers, nil
}

// JoinServers is the list that [ParseServers] reads.
func JoinServers(servers []*url.URL) string {
	list := make([]string, len(servers))
	for i, server := range servers {
		list[i] = server.String()
	}
	return strings.Join(list, ",")
}

// Hosts is a list of servers without its credentials, for messages.
func Hosts(list string) string {
	servers, _ := ParseServers(list)
	names := make([]string, len(servers))
	for i, server := range servers {
		names[i] = words.Clip(server.Host)
	}
	return strings.Join(names, ", ")
}

// HasLogin reports whether a list of servers has credentials of its own.
func HasLogin(list string) bool { return strings.Contains(list, "@") }
