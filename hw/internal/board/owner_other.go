//go:build !unix

package board

import "io/fs"

// Owner gives the numbers of the user and the group that a file belongs to.
func Owner(fs.FileInfo) (user, group int, known bool) { return 0, 0, false }
