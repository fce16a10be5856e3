package pi

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

// account is the name of the table's user, and of the group that shares its data.
const account = "gavel"

// deviceGroups own the screen (video is also seatd's), the sound, the buses, the
// pins, serial ports and keyboard readers.
var deviceGroups = []string{"video", "render", "input", "audio", "spi", "i2c", "gpio", "dialout"}

// membership is a user in a group.
type membership struct {
	User  string `json:"user"`
	Group string `json:"group"`
}

// entries reads /etc/passwd or /etc/group: each name's fields.
func (m Machine) entries(file string) map[string][]string {
	entries := map[string][]string{}
	for line := range strings.Lines(m.read(file)) {
		if fields := strings.Split(strings.TrimSpace(line), ":"); len(fields) >= 4 {
			entries[fields[0]] = fields
		}
	}
	return entries
}

func (m Machine) hasUser(name string) bool  { return m.entries("/etc/passwd")[name] != nil }
func (m Machine) hasGroup(name string) bool { return m.entries("/etc/group")[name] != nil }

func (m Machine) groupsOf(user string) (groups []string) {
	for name, fields := range m.entries("/etc/group") {
		if slices.Contains(strings.Split(fields[3], ","), user) {
			groups = append(groups, name)
		}
	}
	slices.Sort(groups)
	return groups
}

// shadow runs useradd or one of its kin on the machine's own accounts.
func (m Machine) shadow(program string, args ...string) error {
	if !m.live() {
		args = append([]string{"--prefix", m.Root}, args...)
	}
	_, err := run("/usr/sbin/"+program, args...)
	return err
}

func (m Machine) planAccount(plan *Plan) {
	if !m.hasGroup(account) {
		plan.add("Add the group "+account, func() error { return m.shadow("groupadd", "--system", account) })
	}
	if !m.hasUser(account) {
		plan.add("Add the user "+account+", who cannot log in, to run the table", func() error {
			return m.shadow("useradd", "--system", "--gid", account, "--home-dir", dataDir,
				"--no-create-home", "--shell", "/usr/sbin/nologin", account)
		})
	}
}

// planGroups returns the memberships that it will add, for an undo to take away.
func (m Machine) planGroups(plan *Plan, shellUser string) (added []membership) {
	join := func(user string, groups []string, why string) {
		if len(groups) > 0 {
			plan.add(fmt.Sprintf("Add %s to the %s, %s", user, named("group", groups), why), func() error {
				return m.shadow("usermod", "--append", "--groups", strings.Join(groups, ","), user)
			})
		}
	}
	has := m.groupsOf(account)
	needless := func(group string) bool { return !m.hasGroup(group) || slices.Contains(has, group) }
	lacks := slices.DeleteFunc(slices.Clone(deviceGroups), needless)
	join(account, lacks, "for the screen and the readers")
	for _, group := range lacks {
		added = append(added, membership{account, group})
	}
	ordinary := shellUser != "" && shellUser != "root" && shellUser != account
	if ordinary && !slices.Contains(m.groupsOf(shellUser), account) {
		join(shellUser, []string{account}, "so that their gavel commands can use the table's data")
		added = append(added, membership{shellUser, account})
	}
	return added
}

func (m Machine) planLeaving(plan *Plan, added []membership) {
	var users []string
	for _, a := range added {
		users = append(users, a.User)
	}
	slices.Sort(users)
	for _, user := range slices.Compact(users) {
		var leave, stay []string
		for _, group := range m.groupsOf(user) {
			if slices.Contains(added, membership{user, group}) {
				leave = append(leave, group)
			} else {
				stay = append(stay, group)
			}
		}
		if leave != nil {
			plan.add(fmt.Sprintf("Take %s out of the %s", user, named("group", leave)), func() error {
				return m.shadow("usermod", "--groups", strings.Join(stay, ","), user)
			})
		}
	}
}

func named(kind string, names []string) string {
	if len(names) > 1 {
		kind += "s"
	}
	return kind + " " + strings.Join(names, ", ")
}

// makeDataDir makes a folder whose files the whole group can write. SQLite gives
// its side files the database's own mode, and root gives them its owner too, so
// an empty database made here is what keeps a shell from locking the table out.
func (m Machine) makeDataDir() error {
	dir, db := m.path(dataDir), m.path(dataDir+"/"+database)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if file, err := os.OpenFile(db, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_ = file.Close() // nothing was written
	} else if !os.IsExist(err) {
		return err
	}
	if os.Geteuid() == 0 { // anyone else can only be trying it on a scratch folder
		uid, _ := strconv.Atoi(m.entries("/etc/passwd")[account][2])
		gid, _ := strconv.Atoi(m.entries("/etc/group")[account][2])
		for _, path := range []string{db, dir} {
			if err := os.Lchown(path, uid, gid); err != nil {
				return err
			}
		}
	}
	if err := os.Chmod(db, 0o660); err != nil {
		return err
	}
	return os.Chmod(dir, 0o770|os.ModeSetgid)
}
