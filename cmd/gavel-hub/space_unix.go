//go:build linux || darwin

package main

import "syscall"

// freeSpace is how many bytes this user can still write to a folder's disk.
func freeSpace(dir string) (bytes uint64, known bool) {
	var disk syscall.Statfs_t
	if err := syscall.Statfs(dir, &disk); err != nil {
		return 0, false
	}
	return disk.Bavail * uint64(disk.Bsize), true
}
