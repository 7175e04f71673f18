package morristable

import "slices"

// agenda lists some columns of a row by rising score. To take two bytes for each, it has them in runs that share a
// score and the column's upper half: a word with those two, one with the length less one, and the lower halves.
type agenda []uint16

const pageColumns = 1 << 16

// isDue reports whether the first columns have a score.
func (a agenda) isDue(s score) bool { return len(a) > 0 && score(a[0]>>8) == s }

// take removes the columns that have a score, and appends them to a list.
func (a *agenda) take(list []uint32, s score) []uint32 {
	for a.isDue(s) {
		page, columns := uint32(uint8((*a)[0]))*pageColumns, (*a)[2:][:int((*a)[1])+1]
		list = slices.Grow(list, len(columns))[:len(list)+len(columns)]
		added := list[len(list)-len(columns):][:len(columns)]
		for i, column := range columns {
			added[i] = page + uint32(column)
		}
		*a = (*a)[2+len(columns):]
	}
	return list
}

// agendaMaker is one thread's space for making agendas, and holds them.
type agendaMaker struct {
	pile[uint16]
	latest score    // of any agenda
	places []uint32 // by run
	items  []uint32 // a run, and a column's lower half
}

// sort returns the agenda of some columns of a row. Their scores must be below a draw.
func (m *agendaMaker) sort(columns columnSet, row []score) agenda {
	pages := ceilDiv(len(row), pageColumns)
	places := slices.Grow(m.places[:0], int(drawScore)*pages)[:int(drawScore)*pages]
	clear(places)
	items := m.items[:0]
	for column := range columns.all {
		run := int(row[column])*pages + column/pageColumns
		places[run]++
		items = append(items, uint32(run*pageColumns+column%pageColumns))
	}
	m.places = places
	m.items = items
	length := len(items)
	for _, count := range places {
		length += 2 * int(min(count, 1))
	}
	a, next := m.take(length), uint32(0)
	for run, count := range places {
		if count > 0 {
			a[next] = uint16(run/pages<<8 | run%pages)
			a[next+1] = uint16(count - 1)
			places[run] = next + 2
			next += 2 + count
			m.latest = max(m.latest, score(run/pages))
		}
	}
	for _, item := range items {
		place := &places[item/pageColumns]
		a[*place] = uint16(item)
		*place++
	}
	return a
}
