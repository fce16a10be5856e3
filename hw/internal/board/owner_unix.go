//go:build unix

package board

import (
	"io/fs"
	"syscall"
)

// Owner gives the numbers of the user and the group that a file belongs to.
func Owner(info fs.FileInfo) (user, group int, known bool) {
	stat, known := info.Sys().(*syscall.Stat_t)
	if !known {
		return 0, 0, false
	}
	return int(stat.Uid), int(stat.Gid), true
}
