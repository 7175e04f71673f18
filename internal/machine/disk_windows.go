package machine

import "golang.org/x/sys/windows"

// FreeDisk returns the bytes that can still be written in a folder, if the system says.
func FreeDisk(folder string) (bytes int64, ok bool) {
	path, err := windows.UTF16PtrFromString(folder)
	if err != nil {
		return 0, false
	}
	var free uint64
	err = windows.GetDiskFreeSpaceEx(path, &free, nil, nil)
	return int64(free), err == nil
}
