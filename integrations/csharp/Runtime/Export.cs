using System;
using System.Collections.Generic;

namespace Chunkwright
{
    /// <summary>A chunk, a prop, an entry or another named thing of an export.</summary>
    public sealed class Item
    {
        public Table Table { get; internal set; }
        public string Name { get; internal set; }
        /// <summary>The designer's own values. Each is a bool, a long, a double, a string or a Color.</summary>
        public IReadOnlyDictionary<string, object> Properties { get; internal set; }
        /// <summary>Null for anything but a prop.</summary>
        public PropKind? Kind { get; internal set; }
        internal int Index;
    }

    /// <summary>What the editor wrote for a game.</summary>
    public sealed unsafe class Export : IDisposable
    {
        internal readonly int Handle;
        readonly Item[][] tables = new Item[(int)Table.Point + 1][];

        /// <summary>Reads the bytes of a RON or JSON export.</summary>
        public Export(byte[] bytes)
        {
            Handle = Native.Checked(Native.cw_export_open(bytes, bytes?.Length ?? 0));
            for (Table table = 0; table <= Table.Point; table++)
            {
                Item[] items = tables[(int)table] = new Item[Native.Checked(Native.cw_export_count(Handle, table))];
                for (int index = 0; index < items.Length; index++) items[index] = Read(table, index);
            }
        }

        public IReadOnlyList<Item> this[Table table] => tables[(int)table];

        /// <summary>The most objects of a chunk or a prop that an endless run can need.</summary>
        public int PoolBound(Item item) => Native.Checked(Native.cw_export_pool_bound(Handle, item.Table, item.Index));

        public Part[] Parts(Item item)
        {
            Native.PartShape* raw;
            Part[] parts = new Part[Native.Checked(Native.cw_export_parts(Handle, item.Table, item.Index, &raw))];
            for (int number = 0; number < parts.Length; number++, raw++)
            {
                parts[number] = new Part
                {
                    Name = Native.Text(raw->Name),
                    Shape = raw->Shape,
                    Pose = Native.Turned(raw->Pose),
                    Size = new Vector(raw->Size.X, raw->Size.Y, raw->Size.Z),
                    Points = Native.Turned(raw->Points, raw->PointCount),
                    Model = Native.Text(raw->Model),
                };
            }
            return parts;
        }

        public void Dispose() => Native.cw_free(Handle);

        Item Read(Table table, int index)
        {
            Dictionary<string, object> properties = new Dictionary<string, object>();
            Native.Property* raw;
            int count = Native.Checked(Native.cw_export_properties(Handle, table, index, &raw));
            for (int number = 0; number < count; number++) properties[Native.Text(raw[number].Name)] = Value(raw[number]);
            byte* name;
            Native.Checked(Native.cw_export_name(Handle, table, index, &name));
            Item item = new Item { Table = table, Index = index, Name = Native.Text(name), Properties = properties };
            if (table == Table.Prop) item.Kind = (PropKind)Native.Checked(Native.cw_export_prop_kind(Handle, index));
            return item;
        }

        static object Value(Native.Property property)
        {
            switch (property.Kind)
            {
                case Native.PropertyKind.Bool: return property.Integer != 0;
                case Native.PropertyKind.Integer: return property.Integer;
                case Native.PropertyKind.Number: return property.Number;
                case Native.PropertyKind.Color: return new Color((uint)property.Integer);
                default: return Native.Text(property.Text);
            }
        }
    }
}
