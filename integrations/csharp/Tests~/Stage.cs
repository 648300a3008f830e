using Chunkwright;

/// <summary>Stands for an engine's object, in 32 bits as Unity's are.</summary>
sealed class Thing
{
    public string Name;
    public float X, Y, Z;
    public bool IsVisible;
}

sealed class Stage : IScene<Thing>
{
    public int Alive;

    public Thing Create(Item item)
    {
        Alive++;
        return new Thing { Name = item.Name };
    }

    public void Place(Thing thing, in Pose pose, double scale)
    {
        thing.X = (float)pose.Position.X;
        thing.Y = (float)pose.Position.Y;
        thing.Z = (float)pose.Position.Z;
    }

    public void SetVisible(Thing thing, bool isVisible) => thing.IsVisible = isVisible;

    public void Destroy(Thing thing) => Alive--;
}
