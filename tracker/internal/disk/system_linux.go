package disk

import (
	"io/fs"
	"os"
	"syscall"
)

func syncData(file *os.File) error { return syscall.Fdatasync(int(file.Fd())) }

func chown(path string, model fs.FileInfo) {
	if owner, ok := model.Sys().(*syscall.Stat_t); ok {
		_ = os.Lchown(path, int(owner.Uid), int(owner.Gid)) // only root may, and only root needs to
	}
}
