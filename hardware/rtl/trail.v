// The cells filled since the puzzle was loaded, newest on top. A choice is marked as such.
// The top entry is ready three cycles after a push or a pop has taken effect.
module trail (
    input  wire        clk,
    input  wire        rst,
    input  wire        push,
    input  wire [15:0] push_at,
    input  wire        push_choice,
    input  wire        pop,
    output wire        empty,
    output wire [15:0] top_at,
    output wire        top_choice
);
    reg [15:0] newest;  // entry 0 is not used
    reg        write;
    reg [16:0] entry;

    // Room for all 225 * 225 cells.
    deep_ram #(.WIDTH(17), .BANKS(13)) entries (
        .clk(clk), .write(write), .write_address(newest), .write_data(entry),
        .read_address(newest), .read_data({top_choice, top_at})
    );

    assign empty = newest == 0;

    always @(posedge clk) begin
        write <= push;
        entry <= {push_choice, push_at};
        if (rst) newest <= 0;
        else if (push) newest <= newest + 1'b1;
        else if (pop) newest <= newest - 1'b1;
    end
endmodule
