class_name ChunkwrightItem
extends RefCounted
## A chunk, a prop, an entry or another named thing of an export.

enum Table { CHUNK, PROP, ENTRY, THEME, LEVEL, PLAYLIST, BAND, TILE_SET, POINT }
enum Kind { OBSTACLE, COLLECTIBLE, ENEMY, SCENERY, NOT_A_PROP }

var table: Table
var index: int
var name: String
var kind: Kind = Kind.NOT_A_PROP
## The designer's own values, by name.
var properties: Dictionary


## Those of one table.
static func all_of(native: ChunkwrightNative, wanted: Table) -> Array[ChunkwrightItem]:
	var items: Array[ChunkwrightItem] = []
	for described: Dictionary in native.items(wanted):
		var item: ChunkwrightItem = ChunkwrightItem.new()
		item.table = wanted
		item.index = items.size()
		item.name = described.name
		item.properties = described.properties
		if wanted == Table.PROP:
			item.kind = native.prop_kind(item.index) as Kind
		items.append(item)
	return items
